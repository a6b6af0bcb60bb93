"""Rust. The solution is a module, and type inference chooses how each argument is read."""

import re

from gridwise.check.languages import wire
from gridwise.check.languages.language import EXECUTABLE, Language, Recipe, filled
from gridwise.check.languages.outline import Function, Outline
from gridwise.problems import Problem
from gridwise.problems.signature import Signature, Type

_TYPES = {
    Type.INT: "i32",
    Type.BOOL: "bool",
    Type.STRING: "String",
    Type.STRINGS: "Vec<String>",
    Type.CELL: "Vec<i32>",
    Type.CHAR_GRID: "Vec<Vec<char>>",
    Type.INT_GRID: "Vec<Vec<i32>>",
}
_FROM_ITS_CRATE = r"^(pub\s+)?use\s+(crate|super)::[^;]*;"

_HARNESS = r"""
#![allow(warnings)]
use std::io::{Read as _, Write as _};
use std::sync::atomic::{AtomicBool, Ordering};

static KEPT: AtomicBool = AtomicBool::new(false);

fn is_kept() -> bool { KEPT.load(Ordering::Relaxed) }

// The solution's print macros do nothing unless its prints are kept.
macro_rules! print { ($($T:tt)*) => { if crate::is_kept() { std::print!($($T)*) } } }
macro_rules! println { ($($T:tt)*) => { if crate::is_kept() { std::println!($($T)*) } } }
macro_rules! eprint { ($($T:tt)*) => { if crate::is_kept() { std::print!($($T)*) } } }
macro_rules! eprintln { ($($T:tt)*) => { if crate::is_kept() { std::println!($($T)*) } } }

mod solution;

pub struct Requests(std::io::Bytes<std::io::StdinLock<'static>>);

impl Requests {
    fn number(&mut self) -> i64 {
        let (mut value, mut sign) = (0, 1);
        loop {
            match self.0.next() {
                Some(Ok(b'-')) => sign = -1,
                Some(Ok(c)) if c > b' ' => value = value * 10 + (c - b'0') as i64,
                Some(Ok(_)) => return sign * value,
                _ => std::process::exit(0),
            }
        }
    }
}

pub trait Wire: Sized {
    fn read(from: &mut Requests, depth: u8) -> Self;
    fn write(&self, json: &mut String);
}

macro_rules! scalars {
    ($($T:ty)*: $Read:expr, $Write:expr) => {$(
        impl Wire for $T {
            fn read(from: &mut Requests, _: u8) -> Self { $Read(from.number()) as $T }
            fn write(&self, json: &mut String) { $Write(*self, json) }
        }
    )*};
}
scalars!(i32 i64 u32 u64 usize isize: |n| n, |n: Self, json: &mut String| *json += &n.to_string());
scalars!(bool: |n| n != 0, |n: Self, json: &mut String| *json += &n.to_string());
scalars!(char u8: |n| n as u8, |c, json| text([c as char].into_iter(), json));
scalars!((): |_| (), |_, json: &mut String| *json += "null");

fn text(letters: impl Iterator<Item = char>, json: &mut String) {
    json.push('"');
    for c in letters {
        if c < ' ' || c == '"' || c == '\\' { *json += &format!("\\u{:04x}", c as u32) }
        else { json.push(c) }
    }
    json.push('"');
}

impl Wire for String {
    fn read(from: &mut Requests, depth: u8) -> Self {
        let length = if depth == 0 { 1 } else { from.number() };
        (0..length).map(|_| from.number() as u8 as char).collect()
    }
    fn write(&self, json: &mut String) { text(self.chars(), json) }
}

impl<T: Wire> Wire for Vec<T> {
    fn read(from: &mut Requests, depth: u8) -> Self {
        (0..from.number()).map(|_| T::read(from, depth - 1)).collect()
    }
    fn write(&self, json: &mut String) {
        json.push('[');
        for (i, item) in self.iter().enumerate() {
            if i > 0 { json.push(',') }
            item.write(json);
        }
        json.push(']');
    }
}

pub fn reply(answer: &impl Wire, took: std::time::Duration) {
    let mut json = String::from("\n$mark[");
    answer.write(&mut json);
    json += &format!(",{}]\n", took.as_nanos());
    std::io::stdout().write_all(json.as_bytes());
}

fn main() {
    KEPT.store(std::env::args().any(|option| option == "kept"), Ordering::Relaxed);
    let serve = || {
        let mut requests = Requests(Box::leak(Box::new(std::io::stdin())).lock().bytes());
        reply(&(), Default::default());
        loop { solution::gridwise_call(&mut requests) }
    };
    std::thread::Builder::new().stack_size(64 << 20).spawn(serve).unwrap().join();
    std::process::exit(1);
}
"""

_CALL = """
use std::{cmp::*, collections::*};
pub fn gridwise_call(requests: &mut crate::Requests) {
    $reading
    let start = std::time::Instant::now();
    let answer = $call;
    crate::reply(&$answer, start.elapsed());
}
"""


class Rust(Language):
    name, title, suffixes = "rust", "Rust", (".rs",)
    tool, install = "rustc", "install Rust, with rustup or as Debian's rustc"
    definition = re.compile(
        r"\bfn\s+(?P<name>\w+)\s*(<[^()]*>)?\s*\((?P<parameters>(?:[^()]|\([^()]*\))*)\)[^{}]*$"
    )
    crash = (
        r"^thread .* (has overflowed its stack)|^thread .* panicked at (?:'(.*)', .*|.*\n(.+))"
        r"|^(memory allocation of .*)"
    )

    def declaration(self, signature: Signature) -> str:
        parameters = ", ".join(f"{each.name}: {_TYPES[each.type]}" for each in signature.parameters)
        return f"pub fn {signature.function}({parameters}) -> {_TYPES[signature.returns]}"

    def template(self, signature: Signature) -> str:
        return f"impl Solution {{\n    {self.declaration(signature)} {{\n\n    }}\n}}\n"

    def recipe(self, source: Outline, function: Function, problem: Problem) -> Recipe:
        own = tuple(each for each in function.parameters if not each.endswith("self"))
        reading, arguments = [], []
        for i, (_, kind, _) in enumerate(problem.signature.parameters):
            # A reference may be to a slice, so it does not tell what to read.
            borrow = re.search(r":\s*&\s*('\w+\s*)?(mut\b)?", "".join(own[i : i + 1]))
            read = f"crate::Wire::read(requests, {wire.DEPTHS[kind]})"
            reading.append(f"let mut a{i}: {_TYPES[kind] if borrow else '_'} = {read};")
            arguments.append(f"&{borrow[2] or ''} a{i}" if borrow else f"a{i}")
        path = "::".join(function.scopes)
        callee = f"{path}." if own != function.parameters else f"{path}::" if path else ""
        is_in_place = problem.in_place and "->" not in function.header
        call = filled(
            _CALL,
            reading="\n    ".join(reading),
            call=f"{callee}{function.name}({', '.join(arguments)})",
            answer="a0" if is_in_place else "answer",
        )
        for name in sorted(set(re.findall(r"\bimpl\s+(Solution\w*)\s*\{", source.code))):
            if not source.has(rf"\b(struct|enum|type)\s+{name}\b"):
                call += f"pub struct {name};\n"
        text = source.without(_FROM_ITS_CRATE)
        files = {self.file: f"{text}\n{call}", "harness.rs": filled(_HARNESS)}
        # As on the practice sites, 0usize - 1 wraps round: many solutions count on it.
        flags = "--edition=2021", "-Copt-level=1", "-Cdebug-assertions=off", "-Awarnings"
        command = [*self.needed_tool(), *flags, "harness.rs", "-o", EXECUTABLE]
        return Recipe(files, command, variables={"RUST_BACKTRACE": "0"})
