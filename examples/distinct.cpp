// Collects the distinct solutions for eight queens in a vector, and prints how many there are.
#include <cstdlib>
#include <iostream>
#include <nqueens.h>
#include <vector>

using Boards = std::vector<std::vector<uint8_t>>;

int main()
{
    nq_request request = NQ_REQUEST_INIT;
    request.size = 8;
    request.kind = NQ_KIND_DISTINCT;

    // An exception must not pass through the library, whose workers would be left running.
    auto keep = [](const uint8_t *columns, int size, void *context) noexcept {
        static_cast<Boards *>(context)->emplace_back(columns, columns + size);
        return true;
    };
    Boards boards;
    nq_error error;
    if (nq_list(&request, nullptr, keep, &boards, &error) != NQ_OK) {
        std::cerr << error.message << '\n';
        return EXIT_FAILURE;
    }
    std::cout << boards.size() << '\n';
}
