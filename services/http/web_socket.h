#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace odeon {

// Runs a task on a listener's thread, or drops it if that has stopped. Safe on any thread.
using Post = std::function<void(std::function<void()>)>;

// A connection that has become a WebSocket. It is used on the listener's thread.
class WebSocket {
 public:
  virtual ~WebSocket() = default;

  // Queues a binary message. `on_sent` is called later, and only while the conversation lasts.
  virtual void Send(std::string message, std::function<void()> on_sent) = 0;
  // While it is paused, the conversation hears at most one more piece.
  virtual void SetPaused(bool paused) = 0;
  // Tells the other end why, in at most 123 bytes. The conversation hears nothing more.
  virtual void Close(std::string_view reason) = 0;

  virtual const Post& post() const = 0;
};

// Serves one WebSocket, which owns it and destroys it on closing.
class Conversation {
 public:
  virtual ~Conversation() = default;

  // Messages come in pieces, so that a long one can be counted and refused before it is whole.
  virtual void Hear(std::string_view piece, bool ends_message) = 0;
};

}  // namespace odeon
