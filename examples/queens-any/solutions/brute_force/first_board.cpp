// Backtracks row by row and stops at the first board. That is instant for small N and hopeless for
// N = 1000, so it lives in brute_force/, where running out of time is expected.

#include <iostream>
#include <vector>

constexpr int max_n = 1000;

using Board = std::vector<std::vector<bool>>;

// Rows are filled from the top, so only the column and the two upward diagonals can hold a queen.
bool is_safe(const Board& board, int row, int column) {
    const int n = static_cast<int>(board.size());
    for (int distance = 1; distance <= row; ++distance) {
        const auto& above = board[row - distance];
        if (above[column]) return false;
        if (column - distance >= 0 && above[column - distance]) return false;
        if (column + distance < n && above[column + distance]) return false;
    }
    return true;
}

void print_board(const Board& board) {
    for (const auto& cells : board) {
        for (const bool has_queen : cells) std::cout << (has_queen ? "Q " : "* ");
        std::cout << '\n';
    }
    std::cout << "\n\n";
}

bool fill_from(Board& board, int row) {
    const int n = static_cast<int>(board.size());
    if (row == n) return true;
    for (int column = 0; column < n; ++column) {
        if (!is_safe(board, row, column)) continue;
        board[row][column] = true;
        if (fill_from(board, row + 1)) return true;
        board[row][column] = false;
    }
    return false;
}

int main() {
    int n = 0;
    if (!(std::cin >> n) || n < 1 || n > max_n) {
        std::cerr << "error: N must be 1 to " << max_n << '\n';
        return 1;
    }
    Board board(n, std::vector<bool>(n));
    if (fill_from(board, 0)) print_board(board);
}
