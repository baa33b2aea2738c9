import type { Contents } from "@jupyterlab/services";
import { type Bytes, type Disk, type Stat, nameOf, parentOf } from "./disk";

/** The files that JupyterLite shows: the site's own, and over them what the student has saved or uploaded. */
export class Drive implements Disk {
  private save: Contents.IManager["save"];
  private keptFolders = new Set<string>();

  constructor(private contents: Contents.IManager) {
    // The file browser would not reach a saved file, once the site no longer had its folder.
    const save = contents.save.bind(contents);
    this.save = async (path, model) => {
      for (let folder = parentOf(`/${path}`); folder !== "/"; folder = parentOf(folder)) {
        if (this.keptFolders.has(folder)) break;
        await save(folder.slice(1), { type: "directory", name: nameOf(folder), path: folder.slice(1) });
        this.keptFolders.add(folder);
      }
      return save(path, model);
    };

    // JupyterLite takes an uploaded CSV for UTF-8, and so would spoil one in GBK or UTF-16 without a word.
    const uploads = new Map<string, string>();
    contents.save = async (path, model) => {
      if (model?.format !== "base64" || path.endsWith(".ipynb")) return this.save(path, model);
      const { chunk = 0 } = model;
      const binary = (chunk > 1 || chunk < 0 ? uploads.get(path) : "") + atob(model.content);
      uploads.delete(path);
      if (chunk > 0) {
        uploads.set(path, binary);
        return { ...model, path } as Contents.IModel;
      }
      await this.write(path, Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));
      return contents.get(path, { content: false });
    };

    // A notebook's file has each output as a list of lines.
    // Jupyter's server joins them, and JupyterLite would show commas.
    const get = contents.get.bind(contents);
    contents.get = async (path, options) => {
      const model = await get(path, options).catch((error: Error) => {
        // Without this, JupyterLab does not know that the name is free, and Save As does nothing.
        const isMissing = error.message.startsWith("Could not find");
        throw isMissing ? Object.assign(error, { response: { status: 404 } }) : error;
      });
      type Output = { text?: unknown; data?: Record<string, unknown> };
      const cells: { outputs?: Output[] }[] = (model.type === "notebook" && model.content?.cells) || [];
      for (const output of cells.flatMap((cell) => cell.outputs ?? [])) {
        const { text, data = {} } = output;
        if (Array.isArray(text)) output.text = text.join("");
        for (const [kind, value] of Object.entries(data)) {
          if (Array.isArray(value) && !kind.endsWith("json")) data[kind] = value.join("");
        }
      }
      return model;
    };
  }

  async stat(path: string): Promise<Stat | undefined> {
    if (path === "/") return { isFolder: true, size: 0, modified: 0 };
    if (!(await this.stat(parentOf(path)))?.isFolder) return undefined; // which spares the host a request
    const model = await this.contents.get(path, { content: false }).catch(() => undefined);
    if (!model) return undefined;
    return { isFolder: model.type === "directory", size: model.size ?? 0, modified: Date.parse(model.last_modified) };
  }

  async list(path: string) {
    const entries: Contents.IModel[] = (await this.contents.get(path, { content: true })).content;
    return entries.map((entry) => entry.name);
  }

  async read(path: string) {
    const address = await this.contents.getDownloadUrl(path); // the one route that does not decode the bytes
    try {
      const response = await fetch(address);
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
      return new Uint8Array(await response.arrayBuffer());
    } finally {
      URL.revokeObjectURL(address);
    }
  }

  async write(rooted: string, content: Bytes) {
    const path = rooted.replace(/^\//, "");
    const text = asText(content);
    await this.save(path, { path, name: nameOf(path), type: "file", format: "text", content: text ?? "" });
    if (text === undefined) {
      // With no name to judge by, JupyterLite keeps the bytes.
      const bytes = Array.from(content, (byte) => String.fromCharCode(byte)).join("");
      await this.save(path, { format: "base64", content: btoa(bytes) });
    }
  }

  async makeFolder(path: string) {
    const folder = await this.contents.newUntitled({ type: "directory" });
    await this.contents.rename(folder.path, path.slice(1));
  }

  async remove(path: string) {
    await this.contents.delete(path.slice(1));
  }
}

function asText(content: Bytes): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(content);
  } catch {
    return undefined;
  }
}
