"""Go. Reflection tells which types the function takes."""

import re

from gridwise.check.languages import wire
from gridwise.check.languages.language import EXECUTABLE, Language, Recipe, camel_case, filled
from gridwise.check.languages.outline import Function, Outline
from gridwise.problems import Problem
from gridwise.problems.signature import Signature, Type

_TYPES = {
    Type.INT: "int",
    Type.BOOL: "bool",
    Type.STRING: "string",
    Type.STRINGS: "[]string",
    Type.CELL: "[]int",
    Type.CHAR_GRID: "[][]byte",
    Type.INT_GRID: "[][]int",
}
_PACKAGES = (
    "bytes cmp container/heap container/list fmt maps math math/bits math/rand os "
    "runtime/debug slices sort strconv strings sync time unicode"
)
"""The practice sites import these as needed."""
# Go has these built in only from 1.21 on.
_EXTREME = """
func $name[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 |
	~uint64 | ~float32 | ~float64 | ~string](best T, others ...T) T {
	for _, other := range others {
		if other $beats best {
			best = other
		}
	}
	return best
}
"""

# Its names share a package with the learner's, so all of them start with gridwise.
_HARNESS = r"""package main

import (
	gridwiseBufio "bufio"
	gridwiseOs "os"
	gridwiseReflect "reflect"
	gridwiseDebug "runtime/debug"
	gridwiseStrconv "strconv"
	gridwiseTime "time"
)

var gridwiseIn, gridwiseOut = gridwiseBufio.NewReader(gridwiseOs.Stdin), gridwiseOs.Stdout

func gridwiseNumber() int {
	value, sign := 0, 1
	for {
		c, err := gridwiseIn.ReadByte()
		switch {
		case err != nil:
			gridwiseOs.Exit(0)
		case c <= ' ':
			return sign * value
		case c == '-':
			sign = -1
		default:
			value = value*10 + int(c-'0')
		}
	}
}

func gridwiseRead(into gridwiseReflect.Value, depth int) {
	n := gridwiseNumber()
	switch kind := into.Kind(); {
	case kind == gridwiseReflect.String && depth == 0:
		into.SetString(string(rune(n)))
	case kind == gridwiseReflect.String:
		letters := make([]byte, n)
		for i := range letters {
			letters[i] = byte(gridwiseNumber())
		}
		into.SetString(string(letters))
	case depth > 0:
		into.Set(gridwiseReflect.MakeSlice(into.Type(), n, n))
		for i := 0; i < n; i++ {
			gridwiseRead(into.Index(i), depth-1)
		}
	case kind == gridwiseReflect.Bool:
		into.SetBool(n != 0)
	case kind == gridwiseReflect.Uint8:
		into.SetUint(uint64(n))
	default:
		into.SetInt(int64(n))
	}
}

func gridwiseText(json []byte, text ...byte) []byte {
	const digits = "0123456789abcdef"
	json = append(json, '"')
	for _, c := range text {
		json = append(json, '\\', 'u', '0', '0', digits[c>>4], digits[c&15])
	}
	return append(json, '"')
}

func gridwiseWrite(json []byte, value gridwiseReflect.Value) []byte {
	switch kind := value.Kind(); {
	case kind == gridwiseReflect.Invalid:
		return append(json, "null"...)
	case kind == gridwiseReflect.Bool:
		return gridwiseStrconv.AppendBool(json, value.Bool())
	case kind == gridwiseReflect.String:
		return gridwiseText(json, []byte(value.String())...)
	case kind == gridwiseReflect.Uint8:
		return gridwiseText(json, byte(value.Uint()))
	case kind == gridwiseReflect.Int32 && $returns_text:
		return gridwiseText(json, byte(value.Int()))
	case kind == gridwiseReflect.Slice || kind == gridwiseReflect.Array:
		json = append(json, '[')
		for i := 0; i < value.Len(); i++ {
			if i > 0 {
				json = append(json, ',')
			}
			json = gridwiseWrite(json, value.Index(i))
		}
		return append(json, ']')
	}
	return gridwiseStrconv.AppendInt(json, value.Int(), 10)
}

func gridwiseReply(answer gridwiseReflect.Value, took gridwiseTime.Duration) {
	json := append(gridwiseWrite([]byte("\n$mark["), answer), ',')
	gridwiseOut.Write(append(gridwiseStrconv.AppendInt(json, int64(took), 10), "]\n"...))
}

func main() {
	gridwiseDebug.SetMaxStack(64 << 20)
	gridwiseOs.Stdin = nil
	if gridwiseOs.Args[1] != "kept" {
		gridwiseOs.Stdout = nil
	}
	gridwiseOs.Stderr = gridwiseOs.Stdout
	gridwiseReply(gridwiseReflect.Value{}, 0)
	for {
		gridwiseFunction := gridwiseReflect.ValueOf($function)
		var arguments []gridwiseReflect.Value
		for i, depth := range []int{$depths} {
			arguments = append(arguments, gridwiseReflect.New(gridwiseFunction.Type().In(i)).Elem())
			gridwiseRead(arguments[i], depth)
		}
		start := gridwiseTime.Now()
		answers := gridwiseFunction.Call(arguments)
		took := gridwiseTime.Since(start)
		if $in_place {
			answers = append(answers, arguments[0])
		}
		gridwiseReply(append(answers, gridwiseReflect.Value{})[0], took)
	}
}
"""


class Go(Language):
    name, title, suffixes = "go", "Go", (".go",)
    tool, install = "go", "install Go, such as Debian's golang-go"
    definition = re.compile(
        r"\bfunc\s*(\((\w+\s+)?\*?(?P<owner>\w+)\)\s*)?(?P<name>\w+)\s*"
        r"\((?P<parameters>[^()]*)\)[^\n]*$"
    )
    compile_error = r"\.go:\d+(?::\d+)?: (.+)"
    crash = r"^runtime: (goroutine stack exceeds)|^(?:panic|fatal error): (?:runtime error: )?(.+)"

    def declaration(self, signature: Signature) -> str:
        parameters = ", ".join(f"{each.name} {_TYPES[each.type]}" for each in signature.parameters)
        return f"func {camel_case(signature.function)}({parameters}) {_TYPES[signature.returns]}"

    def recipe(self, source: Outline, function: Function, problem: Problem) -> Recipe:
        text = source.without(r"^[ \t]*package\s+\w+;?")
        text = re.sub(r"(?m)^([ \t]*func\s+)main(?=\s*\()", r"\1_", text)
        imports = "".join(f'import "{path}"; ' for path in _missing_imports(source))
        signature = problem.signature
        harness = filled(
            _HARNESS,
            function="".join(f"new({owner})." for owner in function.scopes) + function.name,
            depths=", ".join(str(wire.DEPTHS[each.type]) for each in signature.parameters),
            returns_text=str(signature.returns in wire.TEXTS).lower(),
            in_place=str(problem.in_place).lower(),
        )
        for name, beats in ("min", "<"), ("max", ">"):
            if source.has(rf"\b{name}\(") and not _declares(source, name):
                harness += filled(_EXTREME, name=name, beats=beats)
        files = {self.file: f"package main; {imports}{text}", "harness.go": harness}
        command = [*self.needed_tool(), "build", "-ldflags=-s -w", "-o", EXECUTABLE, *files]
        offline = {"GOTOOLCHAIN": "local", "GOPROXY": "off", "GOWORK": "off", "GOFLAGS": ""}
        return Recipe(files, command, variables=offline | {"GOMAXPROCS": "2"})


def _missing_imports(source: Outline) -> list[str]:
    missing = []
    for path in _PACKAGES.split():
        name = path.rpartition("/")[2]
        is_imported = re.search(rf'(?m)(^|import|\()[ \t]*"([\w/]+/)?{name}(/v2)?"', source.text)
        is_variable = _declares(source, name) or source.has(
            rf"\b{name}\s*(:=\s*(?!\s|{name}\.)|[ ]+\*?[A-Z]\w*\s*[,)\n])"
        )
        if source.has(rf"(?<![\w.]){name}\.[A-Z]") and not (is_imported or is_variable):
            missing.append(path)
    return missing


def _declares(source: Outline, name: str) -> bool:
    return source.has(rf"^(func|var|type|const)\s+{name}\b")
