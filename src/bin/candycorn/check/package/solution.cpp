// Follows each wall a square at a time, and searches breadth first for the shortest route.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

// Up, right, down and left, so that adding 1 to a heading is a turn to the right.
const int DOWN[] = {-1, 0, 1, 0}, ACROSS[] = {0, 1, 0, -1};

int width, height;
std::vector<std::string> grid;

bool is_open(int row, int col) {
    return row >= 0 && row < height && col >= 0 && col < width && grid[row][col] != '#';
}

// `turn` is 3 for the left hand and 1 for the right. S has one open neighbour, so any heading will do.
int follow(int row, int col, int turn) {
    int heading = 0, count = 1;
    for (; grid[row][col] != 'E'; count++) {
        heading = (heading + turn) % 4;
        while (!is_open(row + DOWN[heading], col + ACROSS[heading])) heading = (heading + 4 - turn) % 4;
        row += DOWN[heading];
        col += ACROSS[heading];
    }
    return count;
}

int shortest(int row, int col) {
    std::vector<int> count(width * height, 0);
    std::queue<int> waiting;
    count[row * width + col] = 1;
    for (; grid[row][col] != 'E'; waiting.pop()) {
        for (int way = 0; way < 4; way++) {
            int next = (row + DOWN[way]) * width + col + ACROSS[way];
            if (is_open(row + DOWN[way], col + ACROSS[way]) && count[next] == 0) {
                count[next] = count[row * width + col] + 1;
                waiting.push(next);
            }
        }
        row = waiting.front() / width;
        col = waiting.front() % width;
    }
    return count[row * width + col];
}

int main() {
    int mazes;
    std::cin >> mazes;
    while (mazes-- > 0) {
        std::cin >> width >> height;
        grid.resize(height);
        int row = 0, col = 0;
        for (int at = 0; at < height; at++) {
            std::cin >> grid[at];
            if (grid[at].find('S') != std::string::npos) row = at, col = grid[at].find('S');
        }
        std::cout << follow(row, col, 3) << ' ' << follow(row, col, 1) << ' ' << shortest(row, col) << '\n';
    }
}
