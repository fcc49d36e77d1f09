package terminal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// console reads lines and writes text: with editing, history and colour on a
// terminal, and plainly otherwise.
type console struct {
	io.Writer
	colour bool

	script *bufio.Reader // without a terminal

	editor *term.Terminal
	screen int
	close  func() error
}

// terminalOf returns a file's descriptor, if there is a file and it is a terminal.
func terminalOf(file *os.File) (fd int, ok bool) {
	if file == nil {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

func openConsole(in io.Reader, out io.Writer) (*console, error) {
	inFile, _ := in.(*os.File)
	outFile, _ := out.(*os.File)
	keyboard, typed := terminalOf(inFile)
	screen, seen := terminalOf(outFile)
	c := &console{Writer: out, colour: seen && os.Getenv("NO_COLOR") == "", screen: screen}
	if !typed || !seen {
		c.script = bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
		c.close = func() error { return nil }
		return c, nil
	}
	state, err := term.MakeRaw(keyboard)
	if err != nil {
		return nil, fmt.Errorf("preparing the terminal: %w", err)
	}
	c.editor = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, "")
	c.Writer = c.editor
	c.close = func() error {
		defer fmt.Fprintln(out)
		return term.Restore(keyboard, state)
	}
	return c, nil
}

func (c *console) interactive() bool { return c.editor != nil }

// readLine returns io.EOF at the end of a script, and on Ctrl-C or Ctrl-D.
func (c *console) readLine(prompt string) (line string, err error) {
	if c.interactive() {
		if width, height, err := term.GetSize(c.screen); err == nil && width > 0 {
			_ = c.editor.SetSize(width, height) // A failed write shows up in ReadLine.
		}
		c.editor.SetPrompt(c.paint(bold, printable(prompt)))
		line, err = c.editor.ReadLine()
	} else if line, err = c.script.ReadString('\n'); line != "" && errors.Is(err, io.EOF) {
		err = nil
	}
	return strings.TrimSpace(line), err
}

// echo writes a script's line, so that the output reads as a conversation.
func (c *console) echo(line string) {
	if !c.interactive() {
		fmt.Fprintln(c, c.paint(bold, printable(line)))
	}
}

// A style is the ANSI codes that start and end it.
type style string

const (
	bold   style = "1 22"
	faint  style = "90 39"
	italic style = "3 23"
	struck style = "9 29"
	red    style = "31 39"
	green  style = "32 39"
	blue   style = "94 39"
	cyan   style = "36 39"
)

func rgb(colour int) style {
	return style(fmt.Sprintf("38;2;%d;%d;%d 39", colour>>16, colour>>8&0xFF, colour&0xFF))
}

func (c *console) paint(s style, text string) string {
	if !c.colour || text == "" {
		return text
	}
	start, end, _ := strings.Cut(string(s), " ")
	return "\x1b[" + start + "m" + text + "\x1b[" + end + "m"
}

// printable drops the characters with which text could control a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (r < ' ' || r >= 0x7F && r < 0xA0) {
			return -1
		}
		return r
	}, text)
}
