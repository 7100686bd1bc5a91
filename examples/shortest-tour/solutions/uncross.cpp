// Reverses a part of the tour for as long as that shortens it.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> x(n), y(n), tour(n);
    for (int i = 0; i < n; i++) std::cin >> x[i] >> y[i];
    std::iota(tour.begin(), tour.end(), 0);
    auto way = [&](int from, int to) {
        int a = tour[from], b = tour[to % n];
        return std::hypot(x[a] - x[b], y[a] - y[b]);
    };
    for (bool shortened = true; shortened;) {
        shortened = false;
        for (int i = 0; i < n; i++)
            for (int j = i + 2; j < n; j++)
                if (way(i, j) + way(i + 1, j + 1) < way(i, i + 1) + way(j, j + 1) - 1e-9) {
                    std::reverse(tour.begin() + i + 1, tour.begin() + j + 1);
                    shortened = true;
                }
    }
    for (int point : tour) std::cout << point << '\n';
}
