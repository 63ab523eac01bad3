package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// strokes times a pen stroke from one side's socket to the other's, stored on the way. The sides take turns.
func strokes(ctx context.Context, r *rig) ([]figure, error) {
	s, err := r.serve(ctx, "stroke")
	if err != nil {
		return nil, err
	}
	defer s.stop()
	room, sides, err := openRoom(ctx, s)
	if err != nil {
		return nil, err
	}
	var sockets [2]*websocket.Conn
	for i, side := range sides {
		if sockets[i], _, err = websocket.Dial(ctx, s.URL+"/api/v1/socket", &websocket.DialOptions{HTTPHeader: side.header, HTTPClient: client}); err != nil { //nolint:bodyclose // the library closes it
			return nil, err
		}
		defer func() { _ = sockets[i].CloseNow() }()
	}
	took := make(timings, 1000)
	for i := range took {
		if took[i], err = timeStroke(ctx, sockets[i%2], sockets[1-i%2], room, i+1); err != nil {
			return nil, err
		}
	}
	return []figure{
		milliseconds("A stroke reaches the other side: p50", took.percentile(50)),
		milliseconds("A stroke reaches the other side: p95", took.percentile(95)).atMost(20),
	}, nil
}

func openRoom(ctx context.Context, s *server) (id string, sides [2]*learner, err error) {
	var class, room struct{ ID, Code string }
	var p problem
	if sides[0], err = s.owner(ctx); err == nil {
		err = sides[0].call(ctx, "POST /api/v1/classes", fields{"name": "Bench"}, &class)
	}
	if err == nil {
		sides[1], err = s.enter(ctx, "join", fields{"code": class.Code, "name": "Learner"})
	}
	if err == nil {
		p, err = sides[1].open(ctx, "Solve 2x + 5 = 13")
	}
	if err == nil {
		err = sides[0].call(ctx, "POST /api/v1/classes/"+class.ID+"/records/"+p.ID+"/rooms", nil, &room)
	}
	if err == nil {
		err = sides[1].call(ctx, "POST /api/v1/rooms/"+room.ID+"/joining", nil, nil)
	}
	return room.ID, sides, err
}

// timeStroke sends the stroke that follows the event numbered after. It has 60 points, a second of writing.
func timeStroke(ctx context.Context, from, to *websocket.Conn, room string, after int) (time.Duration, error) {
	id := fmt.Sprint("stroke-", after)
	if err := wsjson.Write(ctx, to, fields{"id": 2 * after, "operation": "get_room", "input": fields{"id": room, "after": after, "wait": 20}}); err != nil {
		return 0, err
	}
	time.Sleep(2 * time.Millisecond) // so that the other side is waiting, as it is between strokes
	mark := fields{"id": id, "kind": "pen", "colour": "ink", "points": slices.Repeat([]int{1000, 800, 50}, 60)}
	began := time.Now()
	if err := wsjson.Write(ctx, from, fields{"id": 2*after + 1, "operation": "draw_in_room", "input": fields{"id": room, "marks": []fields{mark}}}); err != nil {
		return 0, err
	}
	_, heard, err := to.Read(ctx)
	took := time.Since(began)
	if err != nil || !bytes.Contains(heard, []byte(`"`+id+`"`)) {
		return 0, errors.Join(fmt.Errorf("the other side heard %.200s", heard), err)
	}
	_, _, err = from.Read(ctx)
	return took, err
}
