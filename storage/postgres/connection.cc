#include "odeon/storage/postgres/connection.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

namespace odeon::postgres {
namespace {

// From the server's catalogue, in which they never change.
constexpr Oid kBytea = 17;
constexpr Oid kBigint = 20;
constexpr Oid kByteaArray = 1001;
constexpr Oid kBigintArray = 1016;
constexpr int kBinary = 1;

void AppendBigEndian(std::string& bytes, uint64_t number, int size) {
  while (size-- > 0) bytes.push_back(static_cast<char>(number >> (8 * size)));
}

std::string Said(std::string_view message) {
  return "PostgreSQL: " + std::string(message.substr(0, message.find('\n')));
}

absl::Status StatusOf(const PGresult* result) {
  const char* const field = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  const char* const primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
  const std::string_view state = field == nullptr ? "08" : field;
  const std::string message = Said(primary == nullptr ? PQresultErrorMessage(result) : primary);
  if (state == "23505") return absl::AlreadyExistsError(message);
  // Connections, transactions' states, rollbacks, resources, locks, operators and the system.
  for (const char* const passing : {"08", "25", "40", "53", "55P03", "57", "58"}) {
    if (state.starts_with(passing)) return absl::UnavailableError(message);
  }
  return absl::FailedPreconditionError(message);
}

}  // namespace

Value::Value(std::string_view text) : type(kBytea), bytes(text) {}

Value::Value(const MatchId& id) : type(kBytea), bytes(id.bytes.begin(), id.bytes.end()) {}

Value Value::OfInteger(int64_t number) {
  Value value(kBigint, "");
  AppendBigEndian(value.bytes, number, sizeof number);
  return value;
}

void Batch::AddCell(size_t column, const Value& cell) {
  if (column == 0) ++rows_;
  if (column == columns_.size()) columns_.emplace_back(cell.type, "");
  AppendBigEndian(columns_[column].bytes, cell.bytes.size(), 4);
  columns_[column].bytes += cell.bytes;
  bytes_ += cell.bytes.size();
}

std::vector<Value> Batch::Arrays() const {
  std::vector<Value> arrays;
  for (const Value& column : columns_) {
    Value& array = arrays.emplace_back(column.type == kBytea ? kByteaArray : kBigintArray, "");
    // One dimension, no nulls, the elements' type, their number, and the first one's index.
    for (const uint32_t word : {1U, 0U, column.type, rows_, 1U}) {
      AppendBigEndian(array.bytes, word, 4);
    }
    array.bytes += column.bytes;
  }
  return arrays;
}

Rows::Rows(PGresult* result) : result_(result, PQclear) {}

bool Rows::Next() { return ++row_ < PQntuples(result_.get()); }

int64_t Rows::count() const {
  int64_t count = 0;
  return absl::SimpleAtoi(PQcmdTuples(result_.get()), &count) ? count : 0;
}

bool Rows::Has(int column) const { return PQgetisnull(result_.get(), row_, column) == 0; }

int64_t Rows::Integer(int column) const {
  uint64_t number = 0;
  for (const char byte : Bytes(column)) number = (number << 8U) | static_cast<uint8_t>(byte);
  return static_cast<int64_t>(number);
}

std::string_view Rows::Bytes(int column) const {
  return {PQgetvalue(result_.get(), row_, column),
          static_cast<size_t>(PQgetlength(result_.get(), row_, column))};
}

MatchId Rows::Id(int column) const {
  MatchId id;
  const std::string_view bytes = Bytes(column);
  if (bytes.size() != id.bytes.size()) throw Failure(absl::DataLossError(Said("an id is damaged")));
  std::memcpy(id.bytes.data(), bytes.data(), bytes.size());
  return id;
}

absl::Status CheckUrl(const std::string& url) {
  const bool has_scheme = url.starts_with("postgres://") || url.starts_with("postgresql://");
  // libpq would take a part of such a password for the host or the port, and show it.
  const size_t at = url.rfind('@');
  const bool muddled = at != std::string::npos && url.find_first_of("/@", url.find("//") + 2) < at;
  // Its own message would quote the whole.
  PQconninfoOption* const options = PQconninfoParse(url.c_str(), nullptr);
  const bool parsed = options != nullptr;
  PQconninfoFree(options);
  if (has_scheme && !muddled && parsed) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "must be a URL as in postgres://USER:PASSWORD@HOST:5432/DATABASE, with %40 for each @ in a "
      "password, %2F for / and %25 for %");
}

Connection::Connection(const std::string& url, std::chrono::milliseconds patience)
    : connection_(nullptr, PQfinish), patience_(patience) {
  // What the URL says overrides what comes before it. Of several hosts, libpq would by default take
  // the first that answers, though it be a standby.
  const std::array<const char*, 5> keys = {"connect_timeout", "fallback_application_name",
                                           "target_session_attrs", "dbname", nullptr};
  const std::array<const char*, 5> values = {"5", "odeon", "read-write", url.c_str(), nullptr};
  connection_.reset(PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1));
  if (PQstatus(connection_.get()) != CONNECTION_OK) ThrowBroken();
  PQsetNoticeProcessor(connection_.get(), [](void*, const char*) {}, nullptr);
  if (PQsetnonblocking(connection_.get(), 1) != 0) ThrowBroken();
}

void Connection::ThrowBroken() const {
  throw Failure(absl::UnavailableError(Said(PQerrorMessage(connection_.get()))));
}

bool Connection::IsAlive() const {
  pollfd socket{.fd = PQsocket(connection_.get()), .events = POLLIN};
  return poll(&socket, 1, 0) == 0;
}

void Connection::RunScript(const std::string& sql) {
  Await(PQsendQuery(connection_.get(), sql.c_str()));
}

Rows Connection::Execute(const std::string& sql, std::span<const Value> values) {
  std::vector<Oid> types;
  std::vector<const char*> bytes;
  std::vector<int> sizes;
  for (const Value& value : values) {
    types.push_back(value.type);
    bytes.push_back(value.bytes.data());
    sizes.push_back(static_cast<int>(value.bytes.size()));
  }
  const auto count = static_cast<int>(values.size());
  const auto [known, is_new] = prepared_.try_emplace(sql, std::to_string(prepared_.size()));
  const char* const name = known->second.c_str();
  if (is_new) Await(PQsendPrepare(connection_.get(), name, sql.c_str(), count, types.data()));
  const std::vector<int> formats(values.size(), kBinary);
  return Await(PQsendQueryPrepared(connection_.get(), name, count, bytes.data(), sizes.data(),
                                   formats.data(), kBinary));
}

Rows Connection::Await(int sent) {
  PGconn* const connection = connection_.get();
  if (sent == 0) ThrowBroken();
  for (Rows last(nullptr);;) {
    const int unsent = PQflush(connection);
    if (unsent < 0) ThrowBroken();
    if (unsent == 0 && PQisBusy(connection) == 0) {
      PGresult* const result = PQgetResult(connection);
      if (result == nullptr) return last;
      last = Rows(result);
      const ExecStatusType status = PQresultStatus(result);
      if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) throw Failure(StatusOf(result));
      continue;
    }
    pollfd socket{.fd = PQsocket(connection),
                  .events = static_cast<int16_t>(unsent == 0 ? POLLIN : POLLIN | POLLOUT)};
    if (poll(&socket, 1, static_cast<int>(patience_.count())) == 0) {
      throw Failure(absl::UnavailableError(Said("the server does not answer")));
    }
    if (PQconsumeInput(connection) == 0) ThrowBroken();
  }
}

}  // namespace odeon::postgres
