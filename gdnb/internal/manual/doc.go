// Package manual holds the tests of the README and of docs/: their links lead somewhere, and their cells run.
package manual
