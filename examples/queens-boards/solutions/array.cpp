// Reads N and prints every N-Queens arrangement as a board of Q and *, row by row on a 2D array.

#include <iostream>
#include <vector>

constexpr int max_n = 13;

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

void search(Board& board, int row) {
    const int n = static_cast<int>(board.size());
    if (row == n) {
        print_board(board);
        return;
    }
    for (int column = 0; column < n; ++column) {
        if (!is_safe(board, row, column)) continue;
        board[row][column] = true;
        search(board, row + 1);
        board[row][column] = false;
    }
}

int main() {
    int n = 0;
    if (!(std::cin >> n) || n < 1 || n > max_n) {
        std::cerr << "error: N must be 1 to " << max_n << '\n';
        return 1;
    }
    Board board(n, std::vector<bool>(n));
    search(board, 0);
}
