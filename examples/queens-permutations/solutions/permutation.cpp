// Reads N and prints each N-Queens arrangement as the row of every column's queen: [2 4 1 3].

#include <cstdlib>
#include <iostream>
#include <vector>

constexpr int max_n = 13;

// Only diagonals are tested, since `visited` rules out shared rows.
bool is_safe(const std::vector<int>& rows, int row) {
    const int column = static_cast<int>(rows.size());
    for (int other = 0; other < column; ++other) {
        if (std::abs(rows[other] - row) == column - other) return false;
    }
    return true;
}

void print_rows(const std::vector<int>& rows) {
    const char* separator = "[";
    for (const int row : rows) {
        std::cout << separator << row;
        separator = " ";
    }
    std::cout << "]\n";
}

void search(int n, std::vector<int>& rows, std::vector<bool>& visited) {
    if (static_cast<int>(rows.size()) == n) {
        print_rows(rows);
        return;
    }
    for (int row = 1; row <= n; ++row) {
        if (visited[row] || !is_safe(rows, row)) continue;
        visited[row] = true;
        rows.push_back(row);
        search(n, rows, visited);
        rows.pop_back();
        visited[row] = false;
    }
}

int main() {
    int n = 0;
    if (!(std::cin >> n) || n < 1 || n > max_n) {
        std::cerr << "error: N must be 1 to " << max_n << '\n';
        return 1;
    }
    std::vector<int> rows;
    std::vector<bool> visited(n + 1);
    search(n, rows, visited);
}
