package numeral

import (
	"math"
	"regexp"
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

// ParseDate reads a cell as days since 1 January 1970, with a time of day as a fraction.
// The form is Text, and the value NaN, if the cell is no date.
func ParseDate(cell string, order DateOrder) (float64, Form) {
	text := strings.ToLower(width.Fold.String(Trim(cell)))
	if serial, form := parsePlain(text); form != Unread && 10_000 <= serial && serial < 80_000 {
		return serial - 25569, Neutral | Bare // a spreadsheet counts from 30 December 1899
	}
	seconds, ok := 0.0, true
	if clock := timeOfDay.FindStringSubmatch(text); clock != nil {
		text = strings.TrimSuffix(text, clock[0])
		seconds, ok = secondsOf(clock)
	}
	year, month, day := calendarParts(text, order)
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if !ok || year < 1000 || date.Day() != day || int(date.Month()) != month {
		return math.NaN(), Text
	}
	return (float64(date.Unix()) + seconds) / secondsInDay, Neutral | Bare
}

func secondsOf(clock []string) (seconds float64, ok bool) {
	number := func(i int) float64 {
		value, _ := strconv.ParseFloat(clock[i], 64)
		return value
	}
	hour := number(1)
	if clock[4] != "" {
		hour = math.Mod(hour, 12) + map[string]float64{"pm": 12}[clock[4]]
	}
	offset := 60*number(5) + math.Copysign(number(6), number(5))
	return 60*(60*hour+number(2)-offset) + number(3), number(1) <= 24 && number(2) < 60 && number(3) < 61
}

// calendarParts returns a year of 0 for what is no date. A month alone is its first day.
func calendarParts(text string, order DateOrder) (year, month, day int) {
	var parts []string
	for _, part := range datePart.FindAllString(text, 8) {
		switch named := monthStarting(part); {
		case onlyDigits(part):
			parts = append(parts, part)
		case named > 0 && month == 0:
			month = named
		case !fillers[part]:
			return 0, 0, 0
		}
	}
	if len(parts) == 1 && len(parts[0]) == 8 && month == 0 {
		parts = []string{parts[0][:4], parts[0][4:6], parts[0][6:]}
	}
	if len(parts) == 0 {
		return 0, 0, 0
	}
	fields, yearFirst, yearLast := string(order), len(parts[0]) == 4, len(parts[len(parts)-1]) == 4
	switch {
	case yearFirst:
		fields = "ymd"
	case month > 0, len(parts) == 2:
		fields = "dmy"
	}
	if month > 0 {
		fields = strings.Replace(fields, "m", "", 1)
	}
	if day = 1; len(parts) == len(fields)-1 && yearFirst != yearLast || len(parts) == 1 && month > 0 && yearFirst {
		fields = strings.Replace(fields, "d", "", 1)
	}
	if len(parts) != len(fields) {
		return 0, 0, 0
	}
	for i, part := range parts {
		value, _ := strconv.Atoi(part)
		switch {
		case fields[i] == 'y' && len(part) == 4:
			year = value
		case fields[i] == 'y' && len(part) == 2:
			year = 1969 + (value+31)%100 // 69 is 1969 and 68 is 2068, as in POSIX
		case len(part) > 2:
			return 0, 0, 0
		case fields[i] == 'm':
			month = value
		case fields[i] == 'd':
			day = value
		}
	}
	return year, month, day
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
