package store

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"make24/bot/game"
)

const (
	// absentFor is how long a day is believed to have no hand, and so how late
	// this process may learn of one that another process drew.
	absentFor = 2 * time.Second
	// glance is how long DailyHands waits for the database.
	glance = 250 * time.Millisecond
)

// handCache remembers the daily hands, which never change once drawn.
type handCache struct {
	looking chan struct{} // holding its one place is the right to ask the database

	mu     sync.Mutex
	drawn  map[game.Day][]int
	absent map[game.Day]time.Time // until when
}

func newHandCache() handCache {
	return handCache{looking: make(chan struct{}, 1), drawn: map[game.Day][]int{}, absent: map[game.Day]time.Time{}}
}

// between returns copies of the hands known, and whether that is all there is to know for now.
func (c *handCache) between(from, to game.Day) (hands map[game.Day][]int, fresh bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	hands, fresh = map[game.Day][]int{}, true
	for day := from; day <= to; day = day.Add(1) {
		if cards, ok := c.drawn[day]; ok {
			hands[day] = slices.Clone(cards)
		} else if time.Now().After(c.absent[day]) {
			fresh = false
		}
	}
	return hands, fresh
}

// learn records the hands found between two days.
func (c *handCache) learn(from, to game.Day, found []dailyHand) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for day := from; day <= to; day = day.Add(1) {
		c.absent[day] = time.Now().Add(absentFor)
	}
	for _, hand := range found {
		c.drawn[hand.day] = hand.cards
	}
}

type dailyHand struct {
	day   game.Day
	cards []int
}

func readHands(ctx context.Context, q querier, from, to game.Day) ([]dailyHand, error) {
	return all(ctx, q, func(row scanner) (hand dailyHand, err error) {
		var cards []byte
		if err = row.Scan(&hand.day, &cards); err == nil {
			err = json.Unmarshal(cards, &hand.cards)
		}
		return hand, err
	}, `SELECT day, cards FROM daily_hands WHERE day BETWEEN $1 AND $2`, from, to)
}

// DailyHand returns a day's hand, calling draw if it has none yet. When callers
// or processes race, all get the hand that was stored first.
func (s *Store) DailyHand(ctx context.Context, day game.Day, draw func() ([]int, error)) ([]int, error) {
	known, err := s.DailyHands(ctx, day, day)
	if cards, ok := known[day]; ok || err != nil {
		return cards, err
	}
	cards, err := draw()
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(cards)
	if err != nil {
		return nil, err
	}
	var stored []dailyHand
	err = s.writer.write(ctx, func(t *tx) (err error) {
		if err = t.exec(`INSERT INTO daily_hands (day, cards) VALUES ($1, $2) ON CONFLICT DO NOTHING`, day, string(text)); err == nil {
			stored, err = readHands(t.ctx, t, day, day)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	s.hands.learn(day, day, stored)
	return slices.Clone(stored[0].cards), nil
}

// DailyHands returns the hands drawn so far for the days from one to another,
// both included. It answers from memory, and looks for missing days at most
// every few seconds. While the database is down it gives the hands it knows,
// without an error.
func (s *Store) DailyHands(ctx context.Context, from, to game.Day) (map[game.Day][]int, error) {
	if err := checkDays(from, to); err != nil {
		return nil, err
	}
	if hands, fresh := s.hands.between(from, to); fresh {
		return hands, nil
	}
	brief, cancel := context.WithTimeout(ctx, glance)
	defer cancel()
	select {
	case s.hands.looking <- struct{}{}:
		defer func() { <-s.hands.looking }()
		if _, fresh := s.hands.between(from, to); !fresh {
			// A failure counts as a look, so that an outage delays few callers.
			if found, _ := readHands(brief, s.reads, from, to); ctx.Err() == nil {
				s.hands.learn(from, to, found)
			}
		}
	case <-brief.Done():
	}
	hands, _ := s.hands.between(from, to)
	return hands, ctx.Err()
}
