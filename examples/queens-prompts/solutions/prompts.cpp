// Prints every N-Queens arrangement as a 0/1 grid. It is written for a person at a terminal, so it
// asks for each number on standard output.

#include <iostream>
#include <vector>

constexpr int max_tests = 1000;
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
        for (const bool has_queen : cells) std::cout << (has_queen ? "1 " : "0 ");
        std::cout << '\n';
    }
    std::cout << '\n';
}

// Prints every way to fill the board from this row down, and returns whether there is one.
bool search(Board& board, int row) {
    const int n = static_cast<int>(board.size());
    if (row == n) {
        print_board(board);
        return true;
    }
    bool found = false;
    for (int column = 0; column < n; ++column) {
        if (!is_safe(board, row, column)) continue;
        board[row][column] = true;
        found |= search(board, row + 1);
        board[row][column] = false;
    }
    return found;
}

int main() {
    std::cout << "Enter number of test cases: ";
    int tests = 0;
    if (!(std::cin >> tests) || tests < 0 || tests > max_tests) {
        std::cerr << "error: T must be 0 to " << max_tests << '\n';
        return 1;
    }
    for (int test = 0; test < tests; ++test) {
        std::cout << "Enter N: ";
        int n = 0;
        if (!(std::cin >> n) || n < 1 || n > max_n) {
            std::cerr << "error: N must be 1 to " << max_n << '\n';
            return 1;
        }
        Board board(n, std::vector<bool>(n));
        std::cout << (search(board, 0) ? "\n" : "-1\n");
    }
}
