"""JavaScript, in Node."""

import json
import re

from gridwise.check.languages.language import Language, Recipe, camel_case, filled
from gridwise.check.languages.outline import Function, Outline
from gridwise.problems import Problem
from gridwise.problems.signature import Signature, Type

_TYPES = {
    Type.INT: "number",
    Type.BOOL: "boolean",
    Type.STRING: "string",
    Type.STRINGS: "string[]",
    Type.CELL: "number[]",
    Type.CHAR_GRID: "character[][]",
    Type.INT_GRID: "number[][]",
}
_READERS = {
    Type.INT: "number()",
    Type.BOOL: "number() !== 0",
    Type.STRING: "word()",
    Type.STRINGS: "list(word)",
    Type.CELL: "list(number)",
    Type.CHAR_GRID: "list(() => list(letter))",
    Type.INT_GRID: "list(() => list(number))",
}
_MODULE_SYNTAX = (
    r"""\A#!.*|^[ \t]*import\b[^;'"()]*['"][^\n]*"""
    r"|^[ \t]*export\s*\{[^}]*\}|^[ \t]*export(\s+default)?\b"
)

_HARNESS = r"""
const fs = require("fs");

const buffer = Buffer.alloc(1 << 16);
const exit = process.exit;
let at = 0, end = 0;

function next() {
  if (at === end) {
    at = 0;
    if (!(end = fs.readSync(0, buffer))) exit(0);
  }
  return buffer[at++];
}

function number() {
  let value = 0, sign = 1;
  for (let code = next(); code > 32; code = next()) {
    if (code === 45) sign = -1;
    else value = value * 10 + code - 48;
  }
  return sign * value;
}

function list(item) {
  const items = [];
  for (let left = number(); left > 0; left--) items.push(item());
  return items;
}

const letter = () => String.fromCharCode(number());
const word = () => list(letter).join("");
const write = (text) => fs.writeFileSync(1, text);

function plain(key, value) {
  if (value instanceof Set || ArrayBuffer.isView(value)) return [...value];
  const unfit = typeof value === "bigint" || (typeof value === "number" && !isFinite(value));
  return unfit ? String(value) : value;
}

function reply(answer, nanoseconds) {
  write(`\n$mark${JSON.stringify([answer, nanoseconds], plain)}\n`);
}

// The practice sites have it ready.
globalThis.Queue = class {
  constructor(items = []) { this.items = [...items]; this.first = 0; }
  enqueue(item) { this.items.push(item); return this; }
  dequeue() { return this.isEmpty() ? null : this.items[this.first++]; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  front() { return this.isEmpty() ? null : this.items[this.first]; }
  size() { return this.items.length - this.first; }
  isEmpty() { return this.size() === 0; }
};

function load() {
  let print = false;
  const log = (...values) => print && write(`${require("util").format(...values)}\n`);
  for (const name of ["log", "info", "debug", "warn", "error", "table", "dir"]) console[name] = log;
  const output = { write: (text) => print && write(String(text)) };
  process.exit = () => { throw new Error("process.exit() was called"); };
  // The learner's own tests may read standard input, where the cases are.
  const streams = {
    stdin: () => require("stream").Readable.from([]), stdout: () => output, stderr: () => output,
  };
  for (const [name, get] of Object.entries(streams)) Object.defineProperty(process, name, { get });
  const noInput = { ...fs, readFileSync: () => "", readSync: () => 0 };
  const ownRequire = (name) => (/^(node:)?fs$/.test(name) ? noInput : require(name));
  const text = `keepSolution(() => $function);${fs.readFileSync("solution.js", "utf8")}`;
  const module = { exports: {} };
  Object.assign(globalThis, { require: ownRequire, module, exports: module.exports });
  const run = require("vm").compileFunction(text, ["keepSolution"], { filename: "solution.js" });
  let find, failure;
  try {
    run((finder) => { find = finder; });
  } catch (error) {
    failure = error; // it matters only if the solution is left without something
  }
  print = process.argv[2] === "kept";
  return (...values) => {
    try {
      return find()(...values);
    } catch (error) {
      throw failure && /before initialization|\) is not a function/.test(error) ? failure : error;
    }
  };
}

function serve() {
  const solve = load();
  reply(null, 0);
  for (;;) {
    const values = [$arguments];
    const start = process.hrtime.bigint();
    const answer = solve(...values);
    const took = Number(process.hrtime.bigint() - start);
    reply(answer === undefined && $in_place ? values[0] : answer, took);
  }
}

try {
  serve();
} catch (error) {
  fs.writeFileSync(2, `thrown: ${error}\n${error?.stack}\n`);
  exit(1);
}
"""


class JavaScript(Language):
    name, title, suffixes = "javascript", "JavaScript", (".js", ".mjs", ".cjs")
    tool, install = "node", "install Node.js, such as Debian's nodejs"
    definition = re.compile(
        r"\b(?P<name>\w+)\s*(=\s*(function\b\s*\w*\s*)?)?"
        r"(?P<parameters>\([^()]*\)|\b\w+(?=\s*=>))\s*(=>[^{\n]*\s*)?$"
    )
    crash = r"^thrown: (.+)"

    def declaration(self, signature: Signature) -> str:
        names = ", ".join(each.name for each in signature.parameters)
        return f"var {camel_case(signature.function)} = function ({names})"

    def template(self, signature: Signature) -> str:
        tags = [f"@param {{{_TYPES[each.type]}}} {each.name}" for each in signature.parameters]
        tags.append(f"@return {{{_TYPES[signature.returns]}}}")
        comment = "".join(f" * {tag}\n" for tag in tags)
        return f"/**\n{comment} */\n{self.declaration(signature)} {{\n\n}};\n"

    def recipe(self, source: Outline, function: Function, problem: Problem) -> Recipe:
        callee = function.name
        if function.scopes:
            is_static = re.search(r"\bstatic\b", function.header)
            owner = function.scopes[-1] if is_static else f"new {function.scopes[-1]}()"
            callee = f"(...values) => {owner}.{callee}(...values)"
        harness = filled(
            _HARNESS,
            function=callee,
            arguments=", ".join(_READERS[each.type] for each in problem.signature.parameters),
            in_place=json.dumps(problem.in_place),
        )
        files = {self.file: source.without(_MODULE_SYNTAX), "harness.cjs": harness}
        limits = "--stack-size=7000", "--max-old-space-size=800"  # of the system's 8 MB; in MB
        return Recipe(files, (), [*self.needed_tool(), *limits, "harness.cjs"])
