#pragma once

#include "cli/command.h"

/// Each `add_*_command` function adds one command to the program, and is defined in the file that
/// is named after that command.
namespace spacklint {

void add_check_command(Command& program);
void add_why_command(Command& program);
void add_diff_command(Command& program);
void add_rule_command(Command& program);
void add_dump_command(Command& program);
void add_urls_command(Command& program);
void add_checksum_command(Command& program);
void add_source_command(Command& program);
void add_outdated_command(Command& program);
void add_bump_command(Command& program);
void add_trial_command(Command& program);
void add_prefix_command(Command& program);
void add_server_command(Command& program);
void add_complete_command(Command& program);
void add_man_page_command(Command& program);

}  // namespace spacklint
