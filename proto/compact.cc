#include "odeon/proto/compact.h"

#include <algorithm>

#include "odeon/proto/schema_message.h"

namespace odeon {

void WriteCompact(const ViewChange& change, v1::ViewChange& message) {
  message.mutable_addresses()->Reserve(static_cast<int>(change.cells.size()));
  message.mutable_values()->Reserve(static_cast<int>(change.cells.size()));
  for (const Cell& cell : change.cells) {
    message.mutable_addresses()->AddAlreadyReserved(cell.address);
    message.mutable_values()->AddAlreadyReserved(cell.value);
  }
  for (const uint32_t address : change.hidden) message.add_hidden(address);
  for (const Metadata& metadata : change.metadata) Write(metadata, *message.add_metadata());
}

void ReadCompact(const v1::ViewChange& message, ViewChange& change) {
  change.Clear();
  for (int i = 0; i < std::min(message.addresses_size(), message.values_size()); ++i) {
    change.cells.push_back({message.addresses(i), message.values(i)});
  }
  change.hidden.assign(message.hidden().begin(), message.hidden().end());
  for (const v1::Metadata& each : message.metadata()) change.metadata.push_back(Read(each));
}

void WriteCompact(const Event& event, v1::Event& message) {
  message.set_type(event.type);
  message.mutable_values()->Add(event.values.begin(), event.values.end());
}

Event ReadCompact(const v1::Event& message) {
  return {static_cast<int>(message.type()), {message.values().begin(), message.values().end()}};
}

}  // namespace odeon
