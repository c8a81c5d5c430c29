// What every tool includes, compiled once for all of them.
#include "commands/common/table_options.hpp"
#include "report/report.hpp"
