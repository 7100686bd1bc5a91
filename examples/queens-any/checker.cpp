// Accepts any one valid board of Q and *, or no output when N is 2 or 3.
// It follows the testlib protocol, `checker INPUT OUTPUT ANSWER`, and has no use for ANSWER.

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

enum class Verdict { accepted = 0, wrong_answer = 1, unreadable = 2, judge_error = 3 };

template <typename... Parts>
[[noreturn]] void finish(Verdict verdict, const Parts&... message) {
    (std::cerr << ... << message) << '\n';
    std::exit(static_cast<int>(verdict));
}

// Returns the 1-based column of the row's only queen.
int read_row(std::istream& output, int n, int row) {
    std::string line;
    std::getline(output, line);
    std::istringstream cells(line);
    int width = 0, queens = 0, queen_column = 0;
    for (std::string cell; cells >> cell;) {
        if (++width > n) finish(Verdict::unreadable, "row ", row, " has over ", n, " cells");
        if (cell == "Q") {
            ++queens;
            queen_column = width;
        } else if (cell != "*") {
            finish(Verdict::unreadable, "row ", row, ", column ", width, " is neither Q nor *");
        }
    }
    if (width < n) finish(Verdict::unreadable, "row ", row, " has ", width, " of ", n, " cells");
    if (queens != 1) finish(Verdict::wrong_answer, "row ", row, " has ", queens, " queens");
    return queen_column;
}

void check_board(std::istream& output, int n) {
    std::vector<int> columns(n + 1);
    for (int row = 1; row <= n; ++row) {
        columns[row] = read_row(output, n, row);
        for (int above = 1; above < row; ++above) {
            const int distance = std::abs(columns[row] - columns[above]);
            if (distance == 0 || distance == row - above) {
                finish(Verdict::wrong_answer, "the queens in rows ", above, " and ", row,
                       " share a ", distance == 0 ? "column" : "diagonal");
            }
        }
    }
}

bool is_finished(std::istream& output) {
    char next = 0;
    return !(output >> next);
}

int main(int argc, char** argv) {
    if (argc < 4) finish(Verdict::judge_error, "usage: checker INPUT OUTPUT ANSWER");
    std::ifstream input(argv[1]), output(argv[2]);
    int n = 0;
    if (!(input >> n) || n < 1 || n > 1000) finish(Verdict::judge_error, "N must be 1 to 1000");

    if (n == 2 || n == 3) {
        if (!is_finished(output)) finish(Verdict::wrong_answer, "no board exists for N = ", n);
        finish(Verdict::accepted, "no board exists");
    }
    check_board(output, n);
    if (!is_finished(output)) finish(Verdict::unreadable, "the output goes on after the board");
    finish(Verdict::accepted, "a valid board");
}
