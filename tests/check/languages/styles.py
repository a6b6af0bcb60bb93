"""Right solutions as people save them, by file name. Between them they use every type."""
# ruff: noqa: E501

STYLES = {
    "plugin.java": """\
package leetcode.editor.en;

import java.util.List;
import java.util.ArrayList;
import com.example.Helpers;

/** class Solution { int exist() { */
public class WordSearchIi {
    static Scanner keyboard = new Scanner(System.in);

    public static void main(String[] args) {
        Solution solution = new WordSearchIi().new Solution();
        System.out.println(solution.findWords(new char[][]{{'a'}}, new String[]{keyboard.next()}));
    }

    class Solution {
        public List<String> findWords(char[][] board, String[] words) {
            Node root = new Node();
            for (String word : words) {
                Node at = root;
                for (char c : word.toCharArray()) at = at.next.computeIfAbsent(c, k -> new Node());
                at.word = word;
            }
            Set<String> found = new HashSet<>();
            for (int r = 0; r < board.length; r++)
                for (int c = 0; c < board[0].length; c++) findWords(board, r, c, root, found);
            System.out.print("[1, 2] {");
            return new ArrayList<>(found);
        }

        private void findWords(char[][] b, int r, int c, Node at, Set<String> found) {
            if (r < 0 || c < 0 || r == b.length || c == b[0].length) return;
            char letter = b[r][c];
            if ((at = at.next.get(letter)) == null) return;
            if (at.word != null) found.add(at.word);
            b[r][c] = '{';
            for (int d = -1; d < 2; d += 2) {
                findWords(b, r + d, c, at, found);
                findWords(b, r, c + d, at, found);
            }
            b[r][c] = letter;
        }
    }
}

public class Node {
    Map<Character, Node> next = new HashMap<>();
    String word;
}
""",
    "method.java": """\
import javafx.util.Pair;
private static void floodFill(int[][] image, int sr, int sc, int color) {
    int old = image[sr][sc];
    Deque<Pair<Integer, Integer>> todo = new ArrayDeque<>(List.of(new Pair<>(sr, sc)));
    while (old != color && !todo.isEmpty()) {
        int r = todo.peek().getKey(), c = todo.pop().getValue();
        if (r < 0 || c < 0 || r == image.length || c == image[0].length) continue;
        if (image[r][c] != old) continue;
        image[r][c] = color;
        for (int d : new int[]{-1, 1}) {
            todo.add(new Pair<>(r + d, c));
            todo.add(new Pair<>(r, c + d));
        }
    }
}
""",
    "lists.java": """\
class Solution {
    public List<List<String>> generateMinesweeper(int m, int n, int k) {
        List<Integer> order = IntStream.range(0, m * n).boxed().collect(Collectors.toList());
        Collections.shuffle(order);
        List<List<String>> board = new ArrayList<>();
        for (int r = 0; r < m; r++) {
            board.add(new ArrayList<>());
            for (int c = 0; c < n; c++) {
                int near = 0;
                for (int y = Math.max(r - 1, 0); y < Math.min(r + 2, m); y++)
                    for (int x = Math.max(c - 1, 0); x < Math.min(c + 2, n); x++)
                        if (order.get(y * n + x) < k) near++;
                board.get(r).add(order.get(r * n + c) < k ? "M" : "" + near);
            }
        }
        return board;
    }
}
""",
    "module.js": """\
import assert from "node:assert";
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]]

export const orangesRotting = grid => {
  const queue = new Queue()
  grid.forEach((row, r) => row.forEach((cell, c) => cell === 2 && queue.enqueue([r, c, 0])))
  let last = 0
  while (!queue.isEmpty()) {
    const [r, c, minute] = queue.dequeue()
    console.log(last = minute)
    for (const [y, x] of STEPS) {
      if (grid[r + y]?.[c + x] !== 1) continue
      grid[r + y][c + x] = 2
      queue.enqueue([r + y, c + x, minute + 1])
    }
  }
  return grid.flat().includes(1) ? -1 : last
}

const typed = require("fs").readFileSync(0, "utf8")
assert.equal(orangesRotting(JSON.parse(typed)), `}`)
""",
    "class.js": """\
class Solution {
  numIslands(grid) {
    let count = 0;
    for (const r of grid.keys()) for (const c of grid[r].keys()) count += this.sink(grid, r, c);
    return count;
  }

  sink(grid, r, c) {
    if (grid[r]?.[c] !== "1") return 0;
    grid[r][c] = "0";
    for (const d of [-1, 1]) this.sink(grid, r + d, c), this.sink(grid, r, c + d);
    return 1;
  }
}
module.exports = Solution;
process.exit(0);
""",
    "contest.cpp": """\
#include <bits/stdc++.h>
using namespace std;
#define int long long
static const auto fast = [] { ios::sync_with_stdio(false); cin.tie(nullptr); return 0; }();

struct Cell { int r, c; };

class Solution {
public:
    vector<vector<char>> updateBoard(vector<vector<char>>& board, vector<int>& click);
};

vector<vector<char>> Solution::updateBoard(vector<vector<char>>& board, vector<int>& click) {
    int m = board.size(), n = board[0].size();
    if (board[click[0]][click[1]] == 'M') board[click[0]][click[1]] = 'X';
    queue<Cell> todo({{click[0], click[1]}});
    for (; !todo.empty(); todo.pop()) {
        auto [r, c] = todo.front();
        if (board[r][c] != 'E') continue;
        vector<Cell> near;
        for (int y = max(r - 1, 0LL); y < min(r + 2, m); y++)
            for (int x = max(c - 1, 0LL); x < min(c + 2, n); x++) near.push_back({y, x});
        int mines = count_if(begin(near), end(near), [&](Cell a) { return board[a.r][a.c] == 'M'; });
        board[r][c] = mines ? '0' + mines : 'B';
        if (!mines) for (Cell each : near) todo.push(each);
    }
    cout << 3 << endl;
    return board;
}

signed main() {
    int cases;
    cin >> cases;
}
""",
    "overloads.cpp": """\
#include <string>
#include <vector>

int count = 0;

namespace first {
bool exist(std::vector<std::vector<char>>& b, const std::string& w, size_t r, size_t c, size_t i) {
    if (r >= b.size() || c >= b[0].size() || b[r][c] != w[i]) return false;
    b[r][c] = '#';
    count++;
    bool found = ++i == w.size() || exist(b, w, r + 1, c, i) || exist(b, w, r - 1, c, i)
        || exist(b, w, r, c + 1, i) || exist(b, w, r, c - 1, i);
    b[r][c] = w[i - 1];
    return found;
}

bool exist(std::vector<std::vector<char>> board, const std::string& word) {
    for (size_t r = 0; r < board.size(); r++)
        for (size_t c = 0; c < board[0].size(); c++)
            if (exist(board, word, r, c, 0)) return true;
    return false;
}
}
""",
    "sizes.c": """\
#include <stdio.h>
int time, y1, read;

inline int inside(int i, int size) { return i >= 0 && i < size; }

static void fill(int **image, int m, int n, int r, int c, int old, int color) {
    if (!inside(r, m) || !inside(c, n) || image[r][c] != old) return;
    image[r][c] = color;
    for (int d = -1; d < 2; d += 2) {
        fill(image, m, n, r + d, c, old, color);
        fill(image, m, n, r, c + d, old, color);
    }
}

int** floodFill(int** image, int imageSize, int* imageColSize, int sr, int sc, int color,
                int* returnSize, int** returnColumnSizes)
{
    if (image[sr][sc] != color) fill(image, imageSize, *imageColSize, sr, sc, image[sr][sc], color);
    printf("%d", 7);
    *returnSize = imageSize;
    *returnColumnSizes = imageColSize;
    return image;
}

int main(void) { scanf("%d", &time); }
""",
    "older.c": """\
typedef struct Node { struct Node *next[26]; char *word; } Node;
char **found;

void walk(char **b, int m, int n, int r, int c, Node *at, int *count) {
    if (r < 0 || c < 0 || r == m || c == n || b[r][c] == '#') return;
    char letter = b[r][c];
    if (!(at = at->next[letter - 'a'])) return;
    if (at->word) found[(*count)++] = at->word;
    at->word = NULL;
    b[r][c] = '#';
    for (int d = -1; d < 2; d += 2) {
        walk(b, m, n, r + d, c, at, count);
        walk(b, m, n, r, c + d, at, count);
    }
    b[r][c] = letter;
}

char** findWords(char** board, int boardRowSize, int boardColSize, char** words, int wordsSize,
                 int* returnSize) {
    Node root = {0};
    for (int i = 0; i < wordsSize; i++) {
        Node *at = &root;
        for (char *p = words[i]; *p; at = at->next[*p++ - 'a'])
            if (!at->next[*p - 'a']) at->next[*p - 'a'] = calloc(1, sizeof(Node));
        at->word = words[i];
    }
    found = malloc(wordsSize * sizeof(char *));
    *returnSize = 0;
    for (int i = 0; i < boardRowSize * boardColSize; i++)
        walk(board, boardRowSize, boardColSize, i / boardColSize, i % boardColSize, &root, returnSize);
    return found;
}
""",
    "package.go": """\
// Package problem1091 has a { in its comment.
package problem1091

import "fmt"

type cell struct{ r, c, steps int }

func shortestPathBinaryMatrix(grid [][]int) int {
	queue := list.New()
	queue.PushBack(cell{0, 0, 1})
	for queue.Len() > 0 {
		at := queue.Remove(queue.Front()).(cell)
		if min(at.r, at.c) < 0 || at.r == len(grid) || at.c == len(grid[0]) || grid[at.r][at.c] != 0 {
			continue
		}
		if at.r == len(grid)-1 && at.c == len(grid[0])-1 {
			fmt.Print(strings.Repeat("1", 2))
			return at.steps
		}
		grid[at.r][at.c] = 1
		for i := 0; i < 9; i++ {
			queue.PushBack(cell{at.r + i/3 - 1, at.c + i%3 - 1, at.steps + 1})
		}
	}
	return -1
}

func min(a, b int) int {
	if a < b {
		return a
	}
	return b
}

func main() {
	fmt.Println(shortestPathBinaryMatrix([][]int{{0}}))
}
""",
    "closure.go": """\
func updateBoard(board [][]byte, click []int) [][]byte {
	var open func(r, c int)
	at := func(r, c int) byte {
		if r < 0 || c < 0 || r == len(board) || c == len(board[0]) {
			return 0
		}
		return board[r][c]
	}
	open = func(r, c int) {
		if at(r, c) != 'E' {
			return
		}
		board[r][c] = '0'
		for i := 0; i < 9; i++ {
			if at(r+i/3-1, c+i%3-1) == 'M' {
				board[r][c]++
			}
		}
		if board[r][c] == '0' {
			board[r][c] = 'B'
			for i := 0; i < 9; i++ {
				open(r+i/3-1, c+i%3-1)
			}
		}
	}
	if at(click[0], click[1]) == 'M' {
		board[click[0]][click[1]] = 'X'
	}
	open(click[0], click[1])
	return board
}
""",
    "crate.rs": """\
#![allow(dead_code)]
use crate::Solution;
use std::collections::HashSet;

impl Solution {
    pub fn exist(board: Vec<Vec<char>>, word: String) -> bool {
        let word: Vec<char> = word.chars().collect();
        let mut used = HashSet::new();
        println!("true");
        (0..board.len()).any(|r| (0..board[0].len()).any(|c| walk(&board, &word, (r, c), &mut used)))
    }
}

fn walk<'a>(b: &'a [Vec<char>], w: &[char], at: (usize, usize), used: &mut HashSet<(usize, usize)>) -> bool {
    let (r, c) = at;
    if b.get(r).and_then(|row| row.get(c)) != Some(&w[0]) || !used.insert(at) { return false; }
    let sides = [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)];
    let found = w.len() == 1 || sides.iter().any(|&next| walk(b, &w[1..], next, used));
    used.remove(&at);
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn one() { assert!(Solution::exist(vec![vec!['{']], "{".to_string())); }
}
""",
    "main.rs": """\
struct Solution;

impl Solution {
    pub fn flood_fill(image: &mut [Vec<i32>], sr: usize, sc: usize, color: i32) {
        let old = image[sr][sc];
        let mut todo = VecDeque::from([(sr, sc)]);
        while let Some((r, c)) = todo.pop_front() {
            if old != color && r < image.len() && c < image[0].len() && image[r][c] == old {
                image[r][c] = color;
                todo.extend([(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]);
            }
        }
    }
}

fn main() {
    Solution::flood_fill(&mut vec![vec![0]], 0, 0, 1);
}
""",
}
