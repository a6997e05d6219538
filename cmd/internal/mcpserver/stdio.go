package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"baton/model/packetfile"
)

const (
	// longestLine has room for the largest packet, escaped.
	longestLine = 8 * packetfile.MaxBytes
	// patience is how long a request may hold up the next: it may be a long wait, or a check.
	patience = 2 * time.Second
	// grace is how long the requests under way may take once the input has ended.
	grace = time.Minute
	// listen is the one request that stays unanswered for as long as the client is there.
	listen = "subscriptions/listen"
)

// stdio is a transport with one message a line. The SDK's own takes requests in any order,
// drops those under way when the input ends, and hangs up on a line that is not JSON-RPC.
type stdio struct {
	in       io.Reader
	messages chan jsonrpc.Message
	// open ends with the connection, for the cause that Read then gives.
	open context.Context
	end  context.CancelCauseFunc

	mutex sync.Mutex // guards the rest
	out   io.Writer
	// unanswered holds, for each request under way, a channel that its answer closes.
	unanswered map[jsonrpc.ID]chan struct{}
}

func (s *stdio) Connect(ctx context.Context) (mcp.Connection, error) {
	s.messages, s.unanswered = make(chan jsonrpc.Message), map[jsonrpc.ID]chan struct{}{}
	s.open, s.end = context.WithCancelCause(ctx)
	go func() { s.end(s.relay()) }()
	return s, nil
}

// relay passes the input on until it has ended and been answered, and says why it ended.
func (s *stdio) relay() error {
	lines := bufio.NewReader(s.in)
	var previous []chan struct{}
	var err error
	for err == nil {
		var line []byte
		line, err = readLine(lines)
		message := s.decode(line)
		if message == nil {
			continue
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != listen {
			s.await(previous, patience)
			previous = []chan struct{}{s.expect(request.ID)}
		}
		select {
		case s.messages <- message:
		case <-s.open.Done():
			return io.EOF
		}
	}
	s.mutex.Lock()
	underWay := slices.Collect(maps.Values(s.unanswered))
	s.mutex.Unlock()
	s.await(underWay, grace)
	return err
}

// readLine drops what is more than a little past longestLine.
func readLine(from *bufio.Reader) (line []byte, err error) {
	for more := true; more; {
		var part []byte
		if part, more, err = from.ReadLine(); len(line) <= longestLine {
			line = append(line, part...)
		}
	}
	return line, err
}

// decode gives nil for a line that holds no message, and tells the client so unless it is blank.
func (s *stdio) decode(line []byte) jsonrpc.Message {
	if len(line) > longestLine {
		s.refuse(jsonrpc.CodeInvalidRequest, fmt.Sprintf("send at most %d MB a line", longestLine>>20))
		return nil
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err == nil || len(bytes.TrimSpace(line)) == 0 {
		return message
	}
	code := jsonrpc.CodeInvalidRequest
	if !json.Valid(line) {
		code = jsonrpc.CodeParseError
	}
	s.refuse(code, "send one JSON-RPC 2.0 object a line")
	return nil
}

func (s *stdio) refuse(code int, why string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	fmt.Fprintf(s.out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, why)
}

func (s *stdio) expect(id jsonrpc.ID) chan struct{} {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.unanswered[id] == nil {
		s.unanswered[id] = make(chan struct{})
	}
	return s.unanswered[id]
}

func (s *stdio) await(answers []chan struct{}, limit time.Duration) {
	ctx, cancel := context.WithTimeout(s.open, limit)
	defer cancel()
	for _, answered := range answers {
		select {
		case <-answered:
		case <-ctx.Done():
		}
	}
}

func (s *stdio) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-s.messages:
		return message, nil
	case <-s.open.Done():
		return nil, context.Cause(s.open)
	}
}

func (s *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, err = s.out.Write(append(line, '\n'))
	if response, ok := message.(*jsonrpc.Response); ok && s.unanswered[response.ID] != nil {
		close(s.unanswered[response.ID])
		delete(s.unanswered, response.ID)
	}
	return err
}

func (s *stdio) Close() error {
	s.end(io.EOF)
	return nil
}

func (*stdio) SessionID() string { return "" }
