#include "arena/cli/program.hpp"

int main(int argc, char** argv) { return tiaojia::arena::run_program({argv + 1, argv + argc}); }
