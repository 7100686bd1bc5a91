#include <iostream>

int main() {
    std::cin.tie(nullptr)->sync_with_stdio(false);
    long long a, b;
    std::cin >> a >> b;
    std::cout << a + b << '\n';
}
