// Package wire carries Jupyter's messages over ZeroMQ.
package wire

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"slices"
	"time"

	"github.com/go-zeromq/zmq4"
)

// A Connection is the content of a kernel's connection file.
type Connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Key       string `json:"key"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Heartbeat int    `json:"hb_port"`
}

// Local returns a connection by socket files whose paths start with prefix.
func Local(prefix, key string) Connection {
	return Connection{Transport: "ipc", IP: prefix, Key: key, Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5}
}

func (c Connection) address(port int) string {
	if c.Transport == "ipc" {
		return fmt.Sprintf("ipc://%s-%d", c.IP, port)
	}
	return fmt.Sprintf("%s://%s:%d", c.Transport, c.IP, port)
}

// A Header says what a message is.
type Header struct {
	ID      string `json:"msg_id"`
	Type    string `json:"msg_type"`
	Session string `json:"session"`
	User    string `json:"username"`
	Date    string `json:"date"`
	Version string `json:"version"`
}

// A Message is one message. What is not read of it is passed on untouched.
type Message struct {
	Header, Parent Header

	route [][]byte // the senders that a reply goes back to
	parts [][]byte // header, parent, metadata, content and any buffers
}

const delimiter = "<IDS|MSG>"

// New returns a request.
func New(session, kind string, content any) Message {
	now := time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")
	header := Header{rand.Text(), kind, session, "gdnb", now, "5.4"}
	return Message{Header: header, parts: [][]byte{encode(header), []byte("{}"), []byte("{}"), encode(content)}}
}

// Answer returns a reply to m, or an output of it.
func (m Message) Answer(kind string, content any) Message {
	answer := New(m.Header.Session, kind, content)
	answer.Parent, answer.route, answer.parts[1] = m.Header, m.route, m.parts[0]
	return answer
}

// Content reads the message's content into a value, as far as it fits.
func (m Message) Content(into any) { _ = json.Unmarshal(m.parts[3], into) }

// With returns the message with some fields of its content replaced.
func (m Message) With(fields map[string]any) Message {
	var old map[string]any
	m.Content(&old)
	content := map[string]any{}
	maps.Copy(content, old)
	maps.Copy(content, fields)
	m.parts = slices.Clone(m.parts)
	m.parts[3] = encode(content)
	return m
}

func encode(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // only what JSON can hold is sent
	}
	return text
}

// A Socket is one end of one of the protocol's channels.
type Socket struct {
	In <-chan Message // of those that are well formed and rightly signed

	socket zmq4.Socket
	key    []byte
}

// Send sends a message. As in ZeroMQ itself, one that no one is there to take is lost.
func (s *Socket) Send(m Message) {
	frames := slices.Concat(m.route, [][]byte{[]byte(delimiter), s.sign(m.parts)}, m.parts)
	_ = s.socket.SendMulti(zmq4.NewMsgFrom(frames...))
}

func (s *Socket) sign(parts [][]byte) []byte {
	if len(s.key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, s.key)
	for _, part := range parts[:4] {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (s *Socket) receive(ctx context.Context, in chan<- Message) {
	for {
		raw, err := s.socket.Recv()
		if err != nil || ctx.Err() != nil {
			return
		}
		at := slices.IndexFunc(raw.Frames, func(frame []byte) bool { return string(frame) == delimiter })
		if at < 0 || len(raw.Frames) < at+6 {
			continue
		}
		m := Message{route: raw.Frames[:at], parts: raw.Frames[at+2:]}
		if !hmac.Equal(s.sign(m.parts), raw.Frames[at+1]) || json.Unmarshal(m.parts[0], &m.Header) != nil {
			continue
		}
		_ = json.Unmarshal(m.parts[1], &m.Parent)
		select {
		case in <- m:
		case <-ctx.Done():
			return
		}
	}
}

// Sockets are a kernel's channels, from either side. They last as long as the context that they were opened in.
type Sockets struct{ Shell, Control, Stdin, IOPub Socket }

var quiet = zmq4.WithLogger(log.New(io.Discard, "", 0))

// Listen opens the kernel's side of a connection, and answers its heartbeat.
func (c Connection) Listen(ctx context.Context) (*Sockets, error) {
	heartbeat := zmq4.NewRep(ctx, quiet)
	if err := heartbeat.Listen(c.address(c.Heartbeat)); err != nil {
		return nil, err
	}
	go func() {
		for ctx.Err() == nil {
			if ping, err := heartbeat.Recv(); err == nil {
				_ = heartbeat.Send(ping)
			}
		}
	}()
	router := func() zmq4.Socket { return zmq4.NewRouter(ctx, quiet) }
	return c.open(ctx, zmq4.Socket.Listen, zmq4.NewPub(ctx, quiet), router(), router(), router())
}

// Dial opens a client's side of a connection, once the kernel listens.
func (c Connection) Dial(ctx context.Context) (*Sockets, error) {
	name := zmq4.WithID([]byte(rand.Text())) // shared, since the kernel asks for input from whoever sent the cell
	options := []zmq4.Option{quiet, name, zmq4.WithDialerRetry(5 * time.Millisecond), zmq4.WithDialerMaxRetries(-1)}
	outputs := zmq4.NewSub(ctx, options...)
	if err := outputs.SetOption(zmq4.OptionSubscribe, ""); err != nil {
		return nil, err
	}
	dealer := func() zmq4.Socket { return zmq4.NewDealer(ctx, options...) }
	return c.open(ctx, zmq4.Socket.Dial, outputs, dealer(), dealer(), dealer())
}

// open connects the sockets of IOPub, Stdin, Control and Shell, in that order.
func (c Connection) open(ctx context.Context, connect connector, sockets ...zmq4.Socket) (*Sockets, error) {
	var opened []Socket
	for i, port := range []int{c.IOPub, c.Stdin, c.Control, c.Shell} {
		if err := connect(sockets[i], c.address(port)); err != nil {
			return nil, err
		}
		in := make(chan Message)
		s := Socket{in, sockets[i], []byte(c.Key)}
		go s.receive(ctx, in)
		opened = append(opened, s)
	}
	return &Sockets{IOPub: opened[0], Stdin: opened[1], Control: opened[2], Shell: opened[3]}, nil
}

type connector func(socket zmq4.Socket, address string) error

// Greet waits until the kernel's outputs reach this client, and returns its kernel_info_reply.
// More answers to the greeting, which carry the session's name, may follow.
func (s *Sockets) Greet(ctx context.Context, session string) (info json.RawMessage, err error) {
	s.Shell.Send(New(session, "kernel_info_request", struct{}{}))
	for heard := false; !heard || info == nil; {
		select {
		case reply := <-s.Shell.In:
			reply.Content(&info)
		case <-s.IOPub.In:
			heard = true
		case <-time.After(50 * time.Millisecond):
			s.Shell.Send(New(session, "kernel_info_request", struct{}{}))
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return info, nil
}
