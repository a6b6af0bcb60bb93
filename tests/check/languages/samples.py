"""Solutions in each language. Of bomb: the best, the brute force, and two that fail."""

_BEST = """\
for (INT r = 0; r < m; r++) {
    for (INT c = 0; c < n; c++) {
        if (grid[r][c] == 'W') continue;
        if (c == 0 || grid[r][c - 1] == 'W') {
            across = 0;
            for (INT k = c; k < n && grid[r][k] != 'W'; k++) if (grid[r][k] == 'E') across++;
        }
        if (r == 0 || grid[r - 1][c] == 'W') {
            down[c] = 0;
            for (INT k = r; k < m && grid[k][c] != 'W'; k++) if (grid[k][c] == 'E') down[c]++;
        }
        if (grid[r][c] == '0' && across + down[c] > best) best = across + down[c];
    }
}
return best;
"""
_BRUTE = """\
for (INT r = 0; r < m; r++) {
    for (INT c = 0; c < n; c++) {
        if (grid[r][c] != '0') continue;
        INT kills = 0;
        for (INT k = c; k < n && grid[r][k] != 'W'; k++) if (grid[r][k] == 'E') kills++;
        for (INT k = c; k >= 0 && grid[r][k] != 'W'; k--) if (grid[r][k] == 'E') kills++;
        for (INT k = r; k < m && grid[k][c] != 'W'; k++) if (grid[k][c] == 'E') kills++;
        for (INT k = r; k >= 0 && grid[k][c] != 'W'; k--) if (grid[k][c] == 'E') kills++;
        if (kills > best) best = kills;
    }
}
return best;
"""
_FRAMES = {
    "javascript": """\
var maxKilledEnemies = function(grid) {
const m = grid.length, n = grid[0].length, down = new Array(n).fill(0)
let best = 0, across = 0
BODY};
""",
    "java": """\
class Solution {
public int maxKilledEnemies(char[][] grid) {
int m = grid.length, n = grid[0].length, best = 0, across = 0;
int[] down = new int[n];
BODY}
}
""",
    "cpp": """\
class Solution {
public:
int maxKilledEnemies(vector<vector<char>>& grid) {
int m = grid.size(), n = grid[0].size(), best = 0, across = 0;
vector<int> down(n);
BODY}
};
""",
    "c": """\
int maxKilledEnemies(char** grid, int gridSize, int* gridColSize) {
int m = gridSize, n = gridColSize[0], best = 0, across = 0;
int* down = calloc(n, sizeof(int));
BODY}
""",
}


def _filled(body):
    return {
        name: frame.replace("BODY", body.replace("INT", "let" if name == "javascript" else "int"))
        for name, frame in _FRAMES.items()
    }


BEST = _filled(_BEST)
BEST["go"] = """\
func maxKilledEnemies(grid [][]byte) (best int) {
    m, n, across := len(grid), len(grid[0]), 0
    down := make([]int, n)
    for r := 0; r < m; r++ {
        for c := 0; c < n; c++ {
            if grid[r][c] == 'W' { continue }
            if c == 0 || grid[r][c-1] == 'W' {
                across = 0
                for k := c; k < n && grid[r][k] != 'W'; k++ { if grid[r][k] == 'E' { across++ } }
            }
            if r == 0 || grid[r-1][c] == 'W' {
                down[c] = 0
                for k := r; k < m && grid[k][c] != 'W'; k++ { if grid[k][c] == 'E' { down[c]++ } }
            }
            if grid[r][c] == '0' { best = max(best, across+down[c]) }
        }
    }
    return
}
"""
BEST["rust"] = """\
impl Solution {
    pub fn max_killed_enemies(grid: Vec<Vec<char>>) -> i32 {
        let (m, n) = (grid.len(), grid[0].len());
        let (mut best, mut across, mut down) = (0, 0, vec![0; n]);
        for r in 0..m {
            for c in 0..n {
                if grid[r][c] == 'W' { continue; }
                if c == 0 || grid[r][c - 1] == 'W' {
                    across = Self::enemies((c..n).map(|k| grid[r][k]));
                }
                if r == 0 || grid[r - 1][c] == 'W' {
                    down[c] = Self::enemies((r..m).map(|k| grid[k][c]));
                }
                if grid[r][c] == '0' { best = max(best, across + down[c]); }
            }
        }
        best as i32
    }

    fn enemies(cells: impl Iterator<Item = char>) -> usize {
        cells.take_while(|&cell| cell != 'W').filter(|&cell| cell == 'E').count()
    }
}
"""

BRUTE = _filled(_BRUTE)
BRUTE["go"] = """\
func maxKilledEnemies(grid [][]byte) int {
    best := 0
    for r, row := range grid {
        for c, cell := range row {
            if cell != '0' { continue }
            kills := 0
            for _, step := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
                y, x := r, c
                for y >= 0 && y < len(grid) && x >= 0 && x < len(row) && grid[y][x] != 'W' {
                    if grid[y][x] == 'E' { kills++ }
                    y, x = y+step[0], x+step[1]
                }
            }
            best = max(best, kills)
        }
    }
    return best
}
"""
BRUTE["rust"] = """\
impl Solution {
    pub fn max_killed_enemies(grid: Vec<Vec<char>>) -> i32 {
        let (m, n, mut best) = (grid.len(), grid[0].len(), 0);
        for (r, c) in (0..m * n).map(|i| (i / n, i % n)).filter(|&(r, c)| grid[r][c] == '0') {
            let mut kills = 0;
            for (down, right) in [(0, 1), (1, 0), (0, !0), (!0, 0)] {
                let (mut y, mut x) = (r, c);
                while y < m && x < n && grid[y][x] != 'W' {
                    kills += (grid[y][x] == 'E') as i32;
                    y += down;
                    x += right;
                }
            }
            best = best.max(kills);
        }
        best
    }
}
"""

WRONG = {name: text.replace("== '0'", "!= 'W'") for name, text in BEST.items()}
"""The bomb may stand on an enemy."""
CRASHING = {name: text.replace("r == 0 || ", "") for name, text in BEST.items()}
"""It reads row -1."""

ENDLESS = {
    "javascript": """\
function sink(grid) {
    return grid[0][0] === "1" ? 1 + sink(grid) : 0;
}
function numIslands(grid) { console.log(3); return sink(grid); }
""",
    "java": """\
class Solution {
    int sink(char[][] grid) {
        return grid[0][0] == '1' ? 1 + sink(grid) : 0;
    }
    public int numIslands(char[][] grid) { System.out.print(3); return sink(grid); }
}
""",
    "cpp": """\
int sink(vector<vector<char>>& grid) {
    return grid[0][0] == '1' ? 1 + sink(grid) : 0;
}
int numIslands(vector<vector<char>>& grid) { cout << 3 << endl; return sink(grid); }
""",
    "c": """\
int sink(char** grid) {
    return grid[0][0] == '1' ? 1 + sink(grid) : 0;
}
int numIslands(char** grid, int gridSize, int* gridColSize) { printf("3"); return sink(grid); }
""",
    "go": """\
func sink(grid [][]byte) int {
    if grid[0][0] != '1' { return 0 }
    return 1 + sink(grid)
}
func numIslands(grid [][]byte) int { fmt.Println(3); return sink(grid) }
""",
    "rust": """\
fn sink(grid: &mut Vec<Vec<char>>) -> i32 {
    if grid[0][0] != '1' { return 0; }
    let size = 1 + sink(grid);
    grid[0][0] = '0';
    size
}
fn num_islands(mut grid: Vec<Vec<char>>) -> i32 { println!("3"); sink(&mut grid) }
""",
}
"""Floods of islands that never mark a cell, and print 3 first."""
