#pragma once

#include <absl/status/status.h>

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

#include "odeon/cli/json.h"

namespace odeon::cli {

// The program's standard output and standard error. No control character but the line feed passes
// through it, except in a file that is redirected. Safe on any thread. When standard output fails,
// the program is told to stop.
class Output {
 public:
  explicit Output(bool json);

  bool json() const { return json_; }
  bool results_go_to_terminal() const { return results_go_to_terminal_; }
  bool notes_go_to_terminal() const { return notes_go_to_terminal_; }

  // A result, in whichever form was asked for. Results that follow one another closely are
  // buffered.
  void Print(const Json& record, std::string_view text);
  // The bytes of a file, as they are. To a terminal they go as text does.
  void Pass(std::string_view bytes);
  // Text for people: on standard output, unless that is kept for JSON. It is not buffered.
  void Say(std::string_view text);
  // One line on standard error.
  void Note(std::string_view line);
  // One line on standard error that, in a terminal, lasts until anything else is written.
  void NoteBriefly(std::string_view line);
  // The same with several lines, which are cut to the window. It shows nothing but in a terminal.
  void ShowBriefly(std::string_view lines);
  // The most lines that ShowBriefly has room for.
  static int BriefLines();

  void Flush();
  // Ends standard output, so that its reader need not wait for the program to exit. Cancelled if
  // the reader went away first.
  absl::Status Close();

 private:
  void Write(std::string_view text);
  void WriteNote(std::string_view text);
  void WriteBuffer();
  void EraseBriefNote();
  std::string Eraser() const;

  const bool json_;
  const bool results_go_to_terminal_;
  const bool notes_go_to_terminal_;
  std::mutex mutex_;
  std::string buffer_;
  std::chrono::steady_clock::time_point written_;
  int brief_lines_ = 0;  // That are on show.
  int error_ = 0;
};

}  // namespace odeon::cli
