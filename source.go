// Package source carries the project's own files inside the gdnb command, so
// that an installed binary needs no clone. It is no part of the library, which
// is in the gdnb folder below.
package source

import "embed"

// Files holds the library's source, the lessons and their data.
//
//go:embed go.mod go.sum [gn][do][nt]* data
var Files embed.FS
