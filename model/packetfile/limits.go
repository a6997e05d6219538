package packetfile

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 2 << 20

// The other limits on a file.
const (
	maxLines    = 100_000
	maxHandoffs = 1000
	maxNesting  = 64
	maxAliases  = 100
	maxValues   = 200_000 // in JSON or YAML, with aliases written out
)

func tooManyHandoffs() error {
	return invalid("the file holds more than %d handoffs; split it", maxHandoffs)
}

func tooComplex(line, column int) error {
	return invalid("line %d, column %d: past the limit of %d levels of nesting, %d values or %d aliases; simplify the file",
		line, column, maxNesting, maxValues, maxAliases)
}
