#include "odeon/cli/command_line.h"

#include <absl/algorithm/container.h>
#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "odeon/cli/layout.h"
#include "odeon/cli/parameters.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {
namespace {

using Uses = CommandEntry::Uses;
using Words = std::vector<std::string>;

void AddCommonFlags(Uses uses, CommonFlags& flags, Usage& usage) {
  usage.Add(
      {.name = "--json", .help = "Print one JSON object per line.", .read = Switch(flags.json)});
  usage.Add({.name = "--data",
             .value = "DIR",
             .help = "The data folder.",
             .read = Text(flags.data),
             .environment = "ODEON_DATA"});
  if (uses != Uses::kServer) return;
  usage.Add({.name = "--server",
             .value = "HOST:PORT",
             .help = "The server, in place of the data folder's.",
             .read = HostAndPort(flags.server),
             .environment = "ODEON_SERVER"});
  usage.Add({.name = "--token",
             .value = "TOKEN",
             .help = "A player's, a seat's or the admin's.",
             .read = Text(flags.token),
             .environment = "ODEON_TOKEN"});
  usage.Add({.name = "--tls",
             .help = "Use TLS also for a server on loopback.",
             .read = Switch(flags.tls)});
  usage.Add({.name = "--tls-ca",
             .value = "FILE",
             .help = "Use TLS, and trust these certificates alone.",
             .read = Text(flags.tls_ca),
             .environment = "ODEON_TLS_CA"});
  usage.Add({.name = "--insecure",
             .help = "Use no TLS, though the server is not on loopback.",
             .read = Switch(flags.insecure)});
}

// Removes and returns the first word that is neither a flag nor a common flag's value.
std::optional<std::string> TakeName(Words& words) {
  CommonFlags unused;
  Usage common;
  AddCommonFlags(Uses::kServer, unused, common);
  for (size_t i = 0; i < words.size(); ++i) {
    const auto flag = std::ranges::find(common.parameters, words[i], &Parameter::name);
    if (flag != common.parameters.end() && !flag->value.empty()) {
      ++i;
    } else if (!words[i].starts_with('-')) {
      std::string name = std::move(words[i]);
      words.erase(words.begin() + static_cast<ptrdiff_t>(i));
      return name;
    }
  }
  return std::nullopt;
}

// A `group` is empty, or a word and a space.
Words NamesIn(std::string_view group) {
  Words names;
  for (const CommandEntry& entry : Commands()) {
    if (!entry.name.starts_with(group)) continue;
    const std::string_view rest = entry.name.substr(group.size());
    const std::string_view name = rest.substr(0, rest.find(' '));
    if (!absl::c_linear_search(names, name)) names.emplace_back(name);
  }
  return names;
}

absl::Status UnknownCommand(const std::string& group, const std::string& name) {
  // The group is easily left out, as in "perft" for "game perft".
  Words meant;
  for (const CommandEntry& entry : Commands()) {
    if (group.empty() && entry.name.ends_with(" " + name)) meant.emplace_back(entry.name);
  }
  return absl::InvalidArgumentError(
      UnknownName(group + "command", name, meant.empty() ? NamesIn(group) : meant));
}

std::string Overview(const std::string& program, const std::string& group) {
  Table commands;
  for (const CommandEntry& entry : Commands()) {
    if (entry.name.starts_with(group)) {
      commands.push_back({std::string(entry.name), std::string(entry.summary)});
    }
  }
  std::string list = fmt::format(
      "Usage: {0} {1}COMMAND [OPTIONS]\n\nCommands:\n{2}\n"
      "\"{0} {1}COMMAND --help\" gives a command's options and examples.\n",
      program, group, Aligned(commands, /*indent=*/2));
  if (!group.empty()) return list;
  return fmt::format(
      "Hosts matches of any game over gRPC, and keeps their replays.\n\n{1}\nTo begin:\n"
      "  {0} play tic_tac_toe\n"
      "  {0} match connect_four random first --count 1000\n"
      "  {0} replay verify --all\n",
      program, list);
}

absl::StatusOr<Request> ReadCommand(const std::string& program, const CommandEntry& entry,
                                    Words words) {
  Request request{.command = entry.make()};
  Usage usage;
  request.command->Declare(usage);
  AddCommonFlags(entry.uses, request.flags, usage);
  const Parameters parameters(program, entry.name, entry.summary, usage);
  const Words flags(words.begin(), std::ranges::find(words, "--"));
  if (absl::c_linear_search(flags, "--help") || absl::c_linear_search(flags, "-h"))
    return Request{.help = parameters.Help()};
  if (absl::Status read = parameters.Read(std::move(words)); !read.ok()) return read;
  return request;
}

}  // namespace

Words FlagsOf(const CommandEntry& entry) {
  Request request{.command = entry.make()};
  Usage usage;
  request.command->Declare(usage);
  AddCommonFlags(entry.uses, request.flags, usage);
  return usage.Flags();
}

absl::StatusOr<Request> ReadCommandLine(const std::string& program, Words words) {
  if (!words.empty() && words[0] == "--version") {
    return Request{.help = "odeon " ODEON_VERSION "\n"};
  }
  if (!words.empty() && words[0] == "help") words[0] = "--help";
  std::string group;
  while (const std::optional<std::string> name = TakeName(words)) {
    if (!absl::c_linear_search(NamesIn(group), *name)) return UnknownCommand(group, *name);
    const auto entry = std::ranges::find(Commands(), group + *name, &CommandEntry::name);
    if (entry != Commands().end()) return ReadCommand(program, *entry, std::move(words));
    group += *name + " ";
  }
  return Request{
      .help = Overview(program, group),
      .incomplete = !absl::c_linear_search(words, "--help") && !absl::c_linear_search(words, "-h")};
}

}  // namespace odeon::cli
