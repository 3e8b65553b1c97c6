// A solution to BOJ 12100 that passes the sample and is wrong. See docs/check.md.
#include <algorithm>
#include <iostream>
#include <vector>

using Board = std::vector<std::vector<int>>;

Board turned(const Board& board) {
  const int n = board.size();
  Board out(n, std::vector<int>(n));
  for (int r = 0; r < n; r++)
    for (int c = 0; c < n; c++) out[c][n - 1 - r] = board[r][c];
  return out;
}

Board slid_left(Board board) {
  for (auto& row : board) {
    std::vector<int> tiles;
    bool merged = false;
    for (int tile : row) {
      if (tile == 0) continue;
      if (!merged && !tiles.empty() && tiles.back() == tile) {
        tiles.back() *= 2;
      } else {
        tiles.push_back(tile);
        merged = false;
      }
    }
    tiles.resize(row.size());
    row = tiles;
  }
  return board;
}

int best(Board board, int moves) {
  int answer = 0;
  for (auto& row : board) answer = std::max(answer, *std::max_element(row.begin(), row.end()));
  for (int turn = 0; turn < 4 && moves > 0; turn++, board = turned(board))
    answer = std::max(answer, best(slid_left(board), moves - 1));
  return answer;
}

int main() {
  int n;
  std::cin >> n;
  Board board(n, std::vector<int>(n));
  for (auto& row : board)
    for (int& tile : row) std::cin >> tile;
  std::cout << best(board, 5) << '\n';
}
