"""Java. Reflection reaches a method that is private or nested, and tells which types it takes."""

import re
import shutil
from pathlib import Path

from gridwise.check.languages import wire
from gridwise.check.languages.language import Language, Recipe, camel_case, filled
from gridwise.check.languages.outline import Function, Outline
from gridwise.problems import Problem
from gridwise.problems.signature import Signature, Type

_TYPES = {
    Type.INT: "int",
    Type.BOOL: "boolean",
    Type.STRING: "String",
    Type.STRINGS: "String[]",
    Type.CELL: "int[]",
    Type.CHAR_GRID: "char[][]",
    Type.INT_GRID: "int[][]",
}
_PACKAGES = "util", "util.function", "util.stream", "util.concurrent", "util.regex", "math", "io"
# All classes share one file here, and only the standard library is at hand.
_LEFT_OUT = (
    r"^[ \t]*package\s[\w.\s]+;|^[ \t]*import\s+(?!(static\s+)?java\.)[\w.*\s]+;"
    r"|\bpublic(?=\s+((final|abstract)\s+)?(class|interface|enum|record)\b)"
)
_JVM = "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx700m", "-Duser.language=en"

_PAIR = """
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) { super(key, value); }
}
"""

_HARNESS = r"""
import java.io.*;
import java.lang.reflect.*;
import java.util.Collection;

public class Harness {
    static final InputStream in = System.in;
    static final PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out));
    static final byte[] buffer = new byte[1 << 16];
    static int at, end;

    static int next() throws IOException {
        if (at == end) {
            at = 0;
            if ((end = in.read(buffer)) < 0) Runtime.getRuntime().halt(0);
        }
        return buffer[at++];
    }

    static int number() throws IOException {
        int value = 0, sign = 1;
        for (int c = next(); c > ' '; c = next()) {
            if (c == '-') sign = -1;
            else value = value * 10 + c - '0';
        }
        return sign * value;
    }

    static Object read(java.lang.reflect.Type type, int depth, boolean text) throws IOException {
        int n = number();
        if (depth == 0) {
            if (type == String.class) return String.valueOf((char) n);
            if (type == boolean.class) return n != 0;
            if (type == char.class || type == Character.class) return (char) n;
            return text ? (Object) (char) n : (Object) n;
        }
        if (type == String.class || type == char[].class) {
            char[] letters = new char[n];
            for (int i = 0; i < n; i++) letters[i] = (char) number();
            return type == String.class ? new String(letters) : letters;
        }
        if (type instanceof ParameterizedType) {
            java.lang.reflect.Type item = ((ParameterizedType) type).getActualTypeArguments()[0];
            java.util.List<Object> list = new java.util.ArrayList<>();
            for (int i = 0; i < n; i++) list.add(read(item, depth - 1, text));
            return list;
        }
        Class<?> item = ((Class<?>) type).getComponentType();
        if (item == null) throw new IllegalArgumentException("declare it as $declaration");
        Object array = Array.newInstance(item, n);
        for (int i = 0; i < n; i++) Array.set(array, i, read(item, depth - 1, text));
        return array;
    }

    static void write(StringBuilder json, Object value) {
        if (value instanceof Collection) value = ((Collection<?>) value).toArray();
        if (value == null || value instanceof Boolean || value instanceof Number) {
            json.append(value);
        } else if (value.getClass().isArray()) {
            json.append('[');
            for (int i = 0, n = Array.getLength(value); i < n; i++) {
                write(i > 0 ? json.append(',') : json, Array.get(value, i));
            }
            json.append(']');
        } else {
            json.append('"');
            for (char c : value.toString().toCharArray()) {
                if (c >= ' ' && c <= '~' && c != '"' && c != '\\') json.append(c);
                else json.append('\\').append('u').append(Integer.toHexString(0x10000 + c), 1, 5);
            }
            json.append('"');
        }
    }

    static void reply(Object answer, long nanoseconds) {
        StringBuilder json = new StringBuilder("\n$mark[");
        write(json, answer);
        byte[] line = json.append(',').append(nanoseconds).append("]\n").toString().getBytes();
        out.write(line, 0, line.length);
    }

    static Object create(Class<?> type) throws Exception {
        boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> make =
            inner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        make.setAccessible(true);
        return inner ? make.newInstance(create(outer)) : make.newInstance();
    }

    static void serve() throws Exception {
        int[] depths = {$depths};
        boolean[] texts = {$texts};
        Class<?> owner = Class.forName("$owner");
        Method method = null;
        for (Method each : owner.getDeclaredMethods()) {
            if (each.getName().equals("$function") && each.getParameterCount() == depths.length) {
                if (method == null || Modifier.isPublic(each.getModifiers())) method = each;
            }
        }
        if (method == null) throw new NoSuchMethodException("declare it as $declaration");
        method.setAccessible(true);
        java.lang.reflect.Type[] types = method.getGenericParameterTypes();
        reply(null, 0);
        while (true) {
            Object[] arguments = new Object[depths.length];
            for (int i = 0; i < depths.length; i++)
                arguments[i] = read(types[i], depths[i], texts[i]);
            Object solution = Modifier.isStatic(method.getModifiers()) ? null : create(owner);
            long start = System.nanoTime();
            Object answer = method.invoke(solution, arguments);
            long took = System.nanoTime() - start;
            reply($in_place && method.getReturnType() == void.class ? arguments[0] : answer, took);
        }
    }

    public static void main(String[] options) {
        PrintStream errors = System.err;
        PrintStream prints = options[0].equals("kept") ? out : new PrintStream(new OutputStream() {
            public void write(int b) {}
            public void write(byte[] b, int from, int count) {}
        });
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(prints);
        System.setErr(prints);
        new Thread(null, null, "solution", 32 << 20) {
            public void run() {
                try {
                    serve();
                } catch (Throwable error) {
                    while (error.getCause() != null) error = error.getCause();
                    errors.print("thrown: ");
                    error.printStackTrace(errors);
                    Runtime.getRuntime().halt(1);
                }
            }
        }.start();
    }
}
"""


class Java(Language):
    name, title, suffixes = "java", "Java", (".java",)
    tool, install = "javac", "install a JDK, such as Debian's default-jdk-headless"
    definition = re.compile(r"\b(?P<name>\w+)\s*\((?P<parameters>[^()]*)\)\s*(throws[\w\s,.]+)?$")
    compile_error = r"error: (.+)"
    crash = r"^thrown: (?:java\.\w+\.)?(.+)"

    def declaration(self, signature: Signature) -> str:
        parameters = ", ".join(f"{_TYPES[each.type]} {each.name}" for each in signature.parameters)
        returns = "List<String>" if signature.returns is Type.STRINGS else _TYPES[signature.returns]
        return f"public {returns} {camel_case(signature.function)}({parameters})"

    def template(self, signature: Signature) -> str:
        return f"class Solution {{\n    {self.declaration(signature)} {{\n\n    }}\n}}\n"

    def recipe(self, source: Outline, function: Function, problem: Problem) -> Recipe:
        [javac] = self.needed_tool()
        # The PATH may lead to an older Java than the compiler's own.
        java = shutil.which("java", path=Path(javac).resolve().parent) or "java"
        text, scopes = source.without(_LEFT_OUT), function.scopes
        if not scopes:  # a method that was copied out of its class
            imports = [*re.finditer(r"\bimport\s[^;]+;", source.code)]
            start = imports[-1].end() if imports else 0
            text, scopes = f"{text[:start]}class Solution {{{text[start:]}\n}}", ("Solution",)
        types = [each.type for each in problem.signature.parameters]
        harness = filled(
            _HARNESS,
            owner="$".join(scopes),
            function=function.name,
            declaration=self.declaration(problem.signature),
            depths=", ".join(str(wire.DEPTHS[each]) for each in types),
            texts=", ".join(str(each in wire.TEXTS).lower() for each in types),
            in_place=str(problem.in_place).lower(),
        )
        if source.has(r"\bPair\b") and not source.has(r"\b(class|record)\s+Pair\b"):
            harness += _PAIR  # JavaFX's, which the practice sites have
        usual = "".join(f"import java.{package}.*; " for package in _PACKAGES)
        files = {self.file: usual + text, "Harness.java": harness}
        quick = [f"-J{option}" for option in (*_JVM, "-XX:TieredStopAtLevel=1")]
        flags = "-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xmaxerrs", "1", "-cp", "."
        run = java, *_JVM, "-XX:MaxJavaStackTraceDepth=200", "-cp", ".", "Harness"
        return Recipe(files, [javac, *quick, *flags, *files], run)
