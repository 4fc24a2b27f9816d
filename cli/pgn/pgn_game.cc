#include "odeon/cli/pgn/pgn_game.h"

#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "odeon/cli/match_report.h"
#include "odeon/cli/pgn/chess_move.h"
#include "odeon/cli/pgn/pgn_text.h"
#include "odeon/cli/printable.h"
#include "odeon/engine/nearest.h"
#include "odeon/games/chess/fen.h"
#include "odeon/games/chess/san.h"

namespace odeon::cli {
namespace {

using chess::Ply;
using chess::Position;
using Notes = google::protobuf::RepeatedPtrField<v1::Metadata>;

// Any controller can write these, at any length.
constexpr size_t kMaxScoreBytes = 16;
constexpr size_t kMaxCauseBytes = 400;

std::string NoteOf(const Notes& notes, uint32_t seat, std::string_view key) {
  const auto found = std::ranges::find_if(notes, [&](const v1::Metadata& note) {
    return note.has_seat() && note.seat() == seat && note.key() == key;
  });
  return found == notes.end() ? "" : found->value();
}

// "+0.31/12 0.052s", the time alone, or "book".
std::string Remark(const v1::ReplayStep& step, const v1::PlayedMove& move) {
  if (move.opening()) return "book";
  std::string thought = Shortened(NoteOf(step.notes(), move.seat(), "score"), kMaxScoreBytes);
  if (const std::string depth = NoteOf(step.notes(), move.seat(), "depth"); !depth.empty()) {
    thought += "/" + Shortened(depth, kMaxScoreBytes);
  }
  return fmt::format("{} {:.3f}s", thought, static_cast<double>(move.charged_micros()) / 1e6);
}

absl::Status AddMoves(const ReplaySource& source, Position position, Movetext& movetext) {
  v1::GetReplayRequest request;
  request.set_encoding(v1::ENCODING_COMPACT);
  return ForEachStep(
      source, request, [&](const v1::GetReplayResponse&, const v1::ReplayStep& step) {
        for (const v1::PlayedMove& move : step.moves()) {
          const absl::StatusOr<Ply> ply = ParseChessMove(position, move.move());
          if (!ply.ok()) {
            return absl::DataLossError(
                fmt::format("step {}: {} is no legal move", step.step(), Quoted(move.move())));
          }
          // Black's moves are numbered too, since each follows a comment.
          movetext.Add(fmt::format("{}{}", position.fullmove,
                                   position.turn == chess::Colour::kWhite ? "." : "..."));
          movetext.Add(chess::SanOf(position, *ply));
          movetext.Comment(Remark(step, move));
          position.Play(*ply);
        }
        return absl::OkStatus();
      });
}

// What the seats that forfeited wrote of it. No step follows that, so only the last view has it.
absl::StatusOr<std::string> CauseOfForfeit(const v1::Result& result, const ReplaySource& source) {
  if (result.forfeited_seats().empty()) return "";
  const absl::StatusOr<v1::GetReplayResponse> last = source({});
  if (!last.ok()) return last.status();
  if (last->steps().empty()) return "";
  return NoteOf(last->steps(0).view().metadata(), result.forfeited_seats(0), "error");
}

std::string_view ResultText(const v1::Result& result) {
  const bool both_lost = result.forfeited_seats_size() > 1;
  if (result.end() == v1::END_ABORTED || both_lost || result.returns_size() != 2) return "*";
  if (result.returns(0) == result.returns(1)) return "1/2-1/2";
  return result.returns(0) > result.returns(1) ? "1-0" : "0-1";
}

// One of the words that the PGN standard gives.
std::string_view Termination(const v1::Result& result, const std::string& cause) {
  if (result.end() == v1::END_FINISHED) return "normal";
  if (result.end() == v1::END_TRUNCATED || result.end() == v1::END_ADJUDICATED) {
    return "adjudication";
  }
  if (result.end() != v1::END_FORFEIT) return "unterminated";
  if (absl::StrContains(result.reason(), "ran out of time")) return "time forfeit";
  if (absl::StrContains(cause, "illegal move")) return "rules infraction";
  return cause.empty() && absl::StrContains(result.reason(), "resigned") ? "normal" : "abandoned";
}

// Empty where the rules ended the game.
std::string EndRemark(const v1::Result& result, const std::string& cause) {
  if (result.end() == v1::END_TRUNCATED) return "Drawn at the step limit";
  if (result.end() == v1::END_ABORTED) {
    const std::string& reason = result.reason();
    return reason.starts_with("aborted") ? "A" + reason.substr(1) : "Aborted: " + reason;
  }
  const std::string reason = absl::StrReplaceAll(
      result.reason(),
      {{"seats 0, 1", "White and Black"}, {"seat 0", "White"}, {"seat 1", "Black"}});
  if (result.end() == v1::END_ADJUDICATED) return "Adjudicated: " + reason;
  return cause.empty() ? reason : reason + ": " + cause;
}

double SecondsIn(const google::protobuf::Duration& time) {
  return (static_cast<double>(time.seconds()) * 1e9 + time.nanos()) / 1e9;
}

// Of the match's clock or of a seat's.
template <class Clock>
std::string TimeControl(const Clock& clock) {
  const double bank = SecondsIn(clock.bank());
  const double increment = SecondsIn(clock.increment());
  if (bank > 0) return increment > 0 ? fmt::format("{}+{}", bank, increment) : fmt::to_string(bank);
  // One move in that many seconds.
  const double move_time = SecondsIn(clock.move_time());
  return move_time > 0 ? fmt::format("1/{}", move_time) : "-";
}

// Those beyond the seven that every game has. The standard wants them in the order of their names.
std::map<std::string_view, std::string> FurtherTags(const v1::Match& match, const Position& start,
                                                    const std::string& cause) {
  std::map<std::string_view, std::string> tags = {
      {"MatchId", match.id()},
      {"PlyCount", std::to_string(match.result().steps())},
      {"Termination", std::string(Termination(match.result(), cause))}};
  if (const std::string fen = chess::FenOf(start); fen != chess::kStartFen) {
    tags.insert({{"SetUp", "1"}, {"FEN", fen}});
  }
  if (match.has_fork()) tags["ForkOf"] = match.fork().match_id();
  const auto time_of = [&](int seat) {
    const bool own = seat < match.seats_size() && match.seats(seat).has_clock();
    return own ? TimeControl(match.seats(seat).clock()) : TimeControl(match.clock());
  };
  if (time_of(0) == time_of(1)) {
    tags["TimeControl"] = time_of(0);
  } else {
    tags.insert({{"WhiteTimeControl", time_of(0)}, {"BlackTimeControl", time_of(1)}});
  }
  return tags;
}

std::string Tags(const v1::Match& match, const Position& start, const std::string& cause) {
  const auto name = [&](int seat) {
    return seat < match.seats_size() ? MatchReport::NameOf(match.seats(seat)) : "";
  };
  const std::string created = CreatedText(match);
  const bool billed = match.has_tournament();
  std::string tags =
      PgnTag("Event", billed ? match.tournament().name() : "Odeon match") + PgnTag("Site", "?") +
      PgnTag("Date", absl::StrReplaceAll(created.substr(0, created.find('T')), {{"-", "."}})) +
      PgnTag("Round", billed ? std::to_string(match.tournament().round()) : "-") +
      PgnTag("White", name(0)) + PgnTag("Black", name(1)) +
      PgnTag("Result", ResultText(match.result()));
  for (const auto& [tag, value] : FurtherTags(match, start, cause)) tags += PgnTag(tag, value);
  return tags;
}

}  // namespace

absl::Status CheckFitsPgn(std::string_view game) {
  if (game == "chess") return absl::OkStatus();
  return absl::InvalidArgumentError("PGN holds only chess, not " + Quoted(game));
}

absl::StatusOr<std::string> PgnOf(const v1::Match& match, const ReplaySource& source) {
  if (absl::Status fits = CheckFitsPgn(match.game()); !fits.ok()) return fits;
  const auto fen = match.settings().find("fen");
  const absl::StatusOr<Position> start =
      chess::ParseFen(fen == match.settings().end() ? chess::kStartFen : fen->second);
  if (!start.ok()) return start.status();
  const absl::StatusOr<std::string> cause = CauseOfForfeit(match.result(), source);
  if (!cause.ok()) return cause.status();

  Movetext movetext;
  if (absl::Status added = AddMoves(source, *start, movetext); !added.ok()) return added;
  movetext.Comment(Shortened(EndRemark(match.result(), *cause), kMaxCauseBytes));
  movetext.Add(ResultText(match.result()));
  return Tags(match, *start, *cause) + "\n" + movetext.text() + "\n\n";
}

}  // namespace odeon::cli
