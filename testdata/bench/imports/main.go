// Command imports does nothing but import the five libraries that Baton is
// required to use. Its start-up is the floor that `baton version` is held to.
package main

import (
	"fmt"

	_ "github.com/charmbracelet/bubbles"
	_ "github.com/charmbracelet/bubbletea"
	_ "github.com/charmbracelet/glamour"
	_ "github.com/charmbracelet/lipgloss"
	_ "github.com/mattn/go-sqlite3"
)

func main() { fmt.Println("imports") }
