package discord

import (
	"flag"
	"net/http"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "24")
	m.Run()
}

func TestClockMovesOnlyTowardsDiscords(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		millis := func(name string, least, most int) time.Duration {
			return time.Duration(rapid.IntRange(least, most).Draw(t, name)) * time.Millisecond
		}
		var c clock
		skew := millis("skew", -3_600_000, 3_600_000)
		local := time.Date(2026, 8, 1, 0, 0, 0, 0, time.UTC)
		for range 20 {
			before := (time.Duration(c.offset.Load()) - skew).Abs()
			sent := local.Add(millis("pause", 0, 5000))
			stamped := sent.Add(millis("there", 0, 300))
			local = stamped.Add(millis("back", 0, 300))
			c.observe(stamped.Add(skew).Format(http.TimeFormat), sent, local)

			after := (time.Duration(c.offset.Load()) - skew).Abs()
			if after > before || after > time.Second+local.Sub(sent) {
				t.Fatalf("the error went from %v to %v", before, after)
			}
		}
	})
}

func TestClockIgnoresAResponseThatWasOvertaken(t *testing.T) {
	t.Parallel()
	var c clock
	first := time.Date(2026, 8, 1, 0, 0, 0, 0, time.UTC)
	second := first.Add(time.Second)
	c.observe(second.Add(time.Hour).Format(http.TimeFormat), second, second)
	c.observe(first.Format(http.TimeFormat), first, second)
	equal(t, "offset", time.Duration(c.offset.Load()), time.Hour)
}

func TestClockIgnoresABadDate(t *testing.T) {
	t.Parallel()
	var c clock
	for _, header := range []string{"", "yesterday"} {
		c.observe(header, time.Now(), time.Now())
		if got := c.offset.Load(); got != 0 {
			t.Errorf("Date %q gave offset %d, want 0", header, got)
		}
	}
}
