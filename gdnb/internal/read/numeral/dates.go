package numeral

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// A DateOrder says how to read a date that does not show which number is which.
type DateOrder string

const (
	YearFirst  DateOrder = "ymd"
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// DateOrders are all that there are.
var DateOrders = []DateOrder{YearFirst, DayFirst, MonthFirst}

const secondsInDay = 24 * 60 * 60

var (
	timeOfDay = regexp.MustCompile(`[t ,]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?` +
		`(?:z|utc|gmt|([+-]\d\d):?(\d\d)?)?$`)
	datePart = regexp.MustCompile(`\d+|\pL+`)
	fillers  = set(`年|月|日|号|년|월|일|г|de|of|st|nd|rd|th|er|mon|tue|wed|thu|fri|sat|sun|` +
		`monday|tuesday|wednesday|thursday|friday|saturday|sunday`)
)

// layouts are those of package time, for what plainDate writes. A month alone is its first day.
var layouts = map[DateOrder][]string{
	YearFirst:  slices.Concat(inAnyOrder, []string{"06 1 2"}),
	DayFirst:   slices.Concat([]string{"2 1 2006", "2 1 06"}, inAnyOrder),
	MonthFirst: slices.Concat([]string{"1 2 2006", "1 2 06"}, inAnyOrder),
}

var inAnyOrder = []string{
	"2006 1 2", "20060102", "2006 1", "1 2006", "January 2 2006", "January 2 06", "January 2006 2", "January 2006",
}

// ParseDate reads a cell as days since 1 January 1970, with a time of day as a fraction.
// The form is Text, and the value NaN, if the cell is no date.
func ParseDate(cell string, order DateOrder) (float64, Form) {
	text := strings.ToLower(width.Fold.String(Trim(cell)))
	if serial, form := parsePlain(text); form != Unread && 10_000 <= serial && serial < 80_000 {
		return serial - 25569, Neutral | Bare // a spreadsheet counts from 30 December 1899
	}
	text, seconds, ok := cutTimeOfDay(text)
	text = plainDate(text)
	for _, layout := range layouts[order] {
		if date, err := time.Parse(layout, text); err == nil && ok && date.Year() >= 1000 {
			return (float64(date.Unix()) + seconds) / secondsInDay, Neutral | Bare
		}
	}
	return math.NaN(), Text
}

// cutTimeOfDay takes a time off the end of a text, if it has one. ok is false of a time that no clock shows.
func cutTimeOfDay(text string) (date string, seconds float64, ok bool) {
	var clock []string
	if strings.Contains(text, ":") { // which is far quicker to find out
		clock = timeOfDay.FindStringSubmatch(text)
	}
	if clock == nil {
		return text, 0, true
	}
	number := func(i int) float64 {
		value, _ := strconv.ParseFloat(clock[i], 64)
		return value
	}
	hour := number(1)
	if clock[4] != "" {
		hour = math.Mod(hour, 12)
	}
	if clock[4] == "pm" {
		hour += 12
	}
	offset := 60*number(5) + math.Copysign(number(6), number(5))
	seconds = 60*(60*hour+number(2)-offset) + number(3)
	ok = number(1) <= 24 && number(2) < 60 && number(3) < 61
	return strings.TrimSuffix(text, clock[0]), seconds, ok
}

// plainDate writes a date's numbers, after the English name of its month if it has a name.
// It returns "" if there is another word.
func plainDate(text string) string {
	var parts []string
	for _, part := range datePart.FindAllString(text, 8) {
		switch month := monthStarting(part); {
		case onlyDigits(part):
			parts = append(parts, part)
		case month > 0:
			parts = slices.Insert(parts, 0, time.Month(month).String())
		case !fillers[part]:
			return ""
		}
	}
	return strings.Join(parts, " ")
}

// OrdersOf returns those of the orders in which a cell is a date, and whether they differ on which.
func OrdersOf(cell string, orders []DateOrder) (fitting []DateOrder, differ bool) {
	var last float64
	for _, order := range orders {
		if days, form := ParseDate(cell, order); form != Text {
			differ = differ || fitting != nil && days != last
			fitting, last = append(fitting, order), days
		}
	}
	return fitting, differ
}

// IsDate reports whether a cell is a date in any order.
func IsDate(cell string) bool {
	orders, _ := OrdersOf(cell, DateOrders)
	return orders != nil
}

// FormatDate writes the day that ParseDate has counted.
func FormatDate(days float64) string {
	return time.Unix(int64(days*secondsInDay), 0).UTC().Format(time.DateOnly)
}
