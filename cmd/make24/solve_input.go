package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLineBytes is far more than any hand needs.
const maxLineBytes = 4096

var errLongLine = fmt.Errorf("a line must be shorter than %d bytes", maxLineBytes)

// lineReader reads lines that end in LF, CRLF or CR. Unlike a bufio.Scanner, it
// goes on after one that is too long.
type lineReader struct {
	in      *bufio.Reader
	line    []byte
	afterCR bool
}

func newLineReader(in io.Reader) *lineReader {
	return &lineReader{in: bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))}
}

// next gives the next line, or skips it with errLongLine.
func (r *lineReader) next() (string, error) {
	r.line = r.line[:0]
	for {
		c, err := r.in.ReadByte()
		if err != nil && (len(r.line) == 0 || !errors.Is(err, io.EOF)) {
			return "", err
		}
		endOfCRLF := r.afterCR && c == '\n'
		r.afterCR = c == '\r'
		switch {
		case endOfCRLF:
		case err != nil || c == '\n' || c == '\r':
			if len(r.line) == maxLineBytes {
				return "", errLongLine
			}
			return string(r.line), nil
		case len(r.line) < maxLineBytes:
			r.line = append(r.line, c)
		}
	}
}

// interruptible gives a reader that stops waiting for input when ctx ends, as
// standard input itself does not.
func interruptible(ctx context.Context, in io.Reader) io.Reader {
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(w, in)
		w.CloseWithError(err)
	}()
	return r
}

// flushingReader sends the answers so far before it waits for more input.
type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.in.Read(p)
}
