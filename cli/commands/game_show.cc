#include <fmt/format.h>
#include <odeon/client.h>

#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/layout.h"

namespace odeon::cli {
namespace {

std::string DomainText(const Schema& schema, const DomainSchema& domain) {
  constexpr int64_t kMaxNamed = 8;
  if (domain.type == DomainSchema::Type::kInteger || domain.max - domain.min >= kMaxNamed) {
    return schema.ValueText(domain, domain.min) + " to " + schema.ValueText(domain, domain.max);
  }
  std::vector<std::string> names;
  for (int64_t value = domain.min; value <= domain.max; ++value) {
    names.push_back(schema.ValueText(domain, value));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

std::vector<std::string> SeatNames(const Schema& schema) {
  std::vector<std::string> names(schema.seats());
  for (int seat = 0; seat < schema.seats(); ++seat) names[seat] = SeatName(schema, seat);
  return names;
}

Json SchemaJson(const Schema& schema) {
  std::vector<Json> settings;
  for (const SettingSchema& setting : schema.settings) {
    settings.emplace_back()
        .Add("name", setting.name)
        .Add("value", setting.value)
        .Add("default", setting.fallback)
        .Add("allowed", setting.allowed)
        .Add("help", setting.help);
  }
  std::vector<Json> actions;
  for (const ActionSchema& action : schema.actions) {
    std::vector<Json> choices;
    for (const FieldSchema& choice : action.choices) {
      choices.emplace_back()
          .Add("name", choice.name)
          .Add("allowed", DomainText(schema, choice.domain));
    }
    actions.emplace_back().Add("name", action.name).Add("choices", choices);
  }
  return Json()
      .Add("name", schema.name)
      .Add("version", schema.version)
      .Add("summary", schema.summary)
      .Add("seats", SeatNames(schema))
      .Add("min_return", schema.min_return)
      .Add("max_return", schema.max_return)
      .Add("step_limit", schema.step_limit)
      .Add("takes_first_answer", schema.step_rule == StepRule::kFirstAnswer)
      .Add("settings", settings)
      .Add("actions", actions);
}

Table MoveRows(const Schema& schema) {
  Table rows;
  for (const ActionSchema& action : schema.actions) {
    std::string form = action.name;
    std::vector<std::string> values;
    for (const FieldSchema& choice : action.choices) {
      form += " <" + choice.name + ">";
      values.push_back(choice.name + ": " + DomainText(schema, choice.domain));
    }
    rows.push_back({form, fmt::format("{}", fmt::join(values, "; "))});
  }
  return rows;
}

std::string SchemaText(const Schema& schema) {
  const bool first_answer = schema.step_rule == StepRule::kFirstAnswer;
  const Table facts = {{"Seats", fmt::format("{}", fmt::join(SeatNames(schema), ", "))},
                       {"Returns", fmt::format("{} to {}", schema.min_return, schema.max_return)},
                       {"Steps", fmt::format("at most {}; each {}", Grouped(schema.step_limit),
                                             first_answer ? "takes the first answer"
                                                          : "waits for all who can act")}};
  Table settings;
  for (const SettingSchema& setting : schema.settings) {
    settings.push_back({setting.name + "=" + setting.value, setting.allowed, setting.help});
  }
  return fmt::format("{}, version {}\n{}\n\n{}\nMoves:\n{}{}{}", schema.name, schema.version,
                     schema.summary, Aligned(facts), Aligned(MoveRows(schema), /*indent=*/2),
                     settings.empty() ? "" : "\nSettings:\n", Aligned(settings, /*indent=*/2));
}

class GameShow final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(game_.Argument());
    usage.Add(game_.SetFlag());
    usage.Add(game_.world.Flag());
    usage.details = "With --server, a name means that server's game.";
    usage.examples = {"game show connect_four", "game show goofspiel --set cards=5"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Schema> schema = FindSchema(context);
    if (!schema.ok()) return schema.status();
    context.output().Print(SchemaJson(*schema), SchemaText(*schema));
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<Schema> FindSchema(Context& context) {
    if (!context.flags().server.empty() && !game_.IsFile(context)) {
      MatchOptions chosen;
      if (absl::Status status = game_.OnServer(context, chosen); !status.ok()) return status;
      return FetchSchema(context, chosen);
    }
    const auto game = game_.Build(context);
    if (!game.ok()) return game.status();
    return (*game)->schema();
  }

  GameChoice game_;
};

}  // namespace

std::unique_ptr<Command> GameShowCommand() { return std::make_unique<GameShow>(); }

}  // namespace odeon::cli
