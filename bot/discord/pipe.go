package discord

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha1"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// dialSocket opens a websocket. gorilla's dialler heeds ctx only until the
// network connects, so the wait for the upgrade is cut short here.
func dialSocket(ctx context.Context, address string) (*websocket.Conn, error) {
	stop := func() bool { return false }
	defer func() { stop() }()
	dialer := websocket.Dialer{
		Proxy: http.ProxyFromEnvironment,
		NetDialContext: func(_ context.Context, network, host string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, host)
			if err == nil {
				stop = context.AfterFunc(ctx, func() { conn.Close() })
			}
			return conn, err
		},
	}
	socket, _, err := dialer.DialContext(ctx, address, nil) //nolint:bodyclose // gorilla's needs no closing
	return socket, err
}

// attach makes the relay the Session's gateway. A Session lets others choose
// only its HTTP client and its network connection, so those are stood in for.
func (r *relay) attach(s *discordgo.Session) {
	s.Client = &http.Client{Transport: pipeAddress{}}
	s.Dialer = &websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) {
		return &pipe{Conn: r.socket.NetConn(), relay: r}, nil
	}}
}

// pipeAddress answers a Session's request for the gateway's address, which is never dialled.
type pipeAddress struct{}

func (pipeAddress) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://relay.invalid"}`))}, nil
}

// pipe is a relay as a Session sees it: the server's side of a websocket (RFC 6455).
type pipe struct {
	net.Conn
	relay    *relay
	unread   net.Buffers
	upgraded bool
	greeted  bool // the Session has written its login
}

func (p *pipe) Read(into []byte) (int, error) {
	if len(p.unread) == 0 {
		message, err := p.relay.next()
		if err != nil {
			return 0, err
		}
		const wholeText, longLength = 0x81, 127
		p.unread = net.Buffers{binary.BigEndian.AppendUint64([]byte{wholeText, longLength}, uint64(len(message))), message}
	}
	n, _ := p.unread.Read(into) // its only error is running out
	return n, nil
}

// Write takes the upgrade request, then one whole frame at a time. It reports
// no failure, so that only the Session's reader ever closes the Session.
func (p *pipe) Write(data []byte) (int, error) {
	var err error
	switch {
	case p.relay.ended():
	case !p.upgraded:
		p.upgraded, err = true, p.upgrade(data)
	case !p.greeted && p.relay.resume != nil:
		p.greeted, err = true, p.relay.socket.WriteJSON(struct {
			Op   int         `json:"op"`
			Data *wireResume `json:"d"`
		}{opResume, p.relay.resume})
	case data[0]&0x0f == websocket.CloseMessage:
		p.relay.end(errSilence)
	default:
		_, _ = p.Conn.Write(data) // the reader will meet the fault, after any close code that explains it
	}
	if err != nil {
		p.relay.end(err)
	}
	return len(data), nil
}

func (p *pipe) upgrade(request []byte) error {
	req, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(request)))
	if err != nil {
		return err
	}
	accept := sha1.Sum([]byte(req.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	p.unread = net.Buffers{fmt.Appendf(nil,
		"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
		base64.StdEncoding.EncodeToString(accept[:]))}
	return nil
}

// Close leaves the socket to the relay.
func (p *pipe) Close() error { return nil }
