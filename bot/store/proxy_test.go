package store

import (
	"io"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

// link is the state of a network.
type link int32

const (
	up     link = iota
	cut         // connections are closed, as when the server restarts
	silent      // bytes are lost and neither end is told, as when a machine vanishes
)

// proxy stands between a store and the test's PostgreSQL server.
type proxy struct {
	address string
	state   atomic.Int32

	mu    sync.Mutex
	conns []net.Conn
}

// viaProxy returns a URL for the same database that leads through a new proxy.
func viaProxy(t *testing.T, database string) (*proxy, string) {
	t.Helper()
	address := must(url.Parse(database))(t)
	p := newProxy(t, address.Host)
	address.Host = p.address
	return p, address.String()
}

func newProxy(t *testing.T, target string) *proxy {
	t.Helper()
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	p := &proxy{address: listener.Addr().String()}
	t.Cleanup(func() { listener.Close(); p.set(cut) })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.connect(client, target)
		}
	}()
	return p
}

func (p *proxy) connect(client net.Conn, target string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.is(cut) {
		if server, err := net.Dial("tcp", target); err == nil {
			p.conns = append(p.conns, client, server)
			go p.forward(client, server)
			go p.forward(server, client)
			return
		}
	}
	client.Close()
}

func (p *proxy) forward(from, to net.Conn) {
	_, _ = io.Copy(lossy{p, to}, from)
	if !p.is(silent) {
		to.Close()
	}
}

type lossy struct {
	*proxy
	to io.Writer
}

func (l lossy) Write(data []byte) (int, error) {
	if l.is(silent) {
		return len(data), nil
	}
	return l.to.Write(data)
}

func (p *proxy) is(state link) bool { return link(p.state.Load()) == state }

// set changes the network. No connection survives an outage.
func (p *proxy) set(state link) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if state != silent {
		for _, conn := range p.conns {
			conn.Close()
		}
		p.conns = nil
	}
	p.state.Store(int32(state))
}
