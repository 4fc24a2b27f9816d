#include "odeon/services/training/rows.h"

#include <bit>
#include <cstring>
#include <span>

namespace odeon::training {
namespace {

static_assert(std::endian::native == std::endian::little);

char* Extend(std::string& bytes, size_t more) {
  bytes.append(more, '\0');
  return bytes.data() + bytes.size() - more;
}

template <auto kField>
void AppendField(std::span<const RowList::Head> heads, std::string* bytes) {
  constexpr size_t kSize = sizeof(heads[0].*kField);
  char* to = Extend(*bytes, heads.size() * kSize);
  for (const RowList::Head& head : heads) {
    std::memcpy(to, &(head.*kField), kSize);
    to += kSize;
  }
}

}  // namespace

RowList::Room RowList::Add(const Plan& plan, const Head& head) {
  heads_.push_back(head);
  return {Extend(flags_, plan.encoder.flag_bytes()), Extend(numbers_, plan.encoder.number_bytes()),
          Extend(masks_, plan.mask_bytes())};
}

void RowList::Keep(const Plan& plan, size_t count) {
  heads_.resize(count);
  flags_.resize(count * plan.encoder.flag_bytes());
  numbers_.resize(count * plan.encoder.number_bytes());
  masks_.resize(count * plan.mask_bytes());
}

void RowList::AppendTo(const Plan& plan, size_t first, size_t count, v1::Rows& message) const {
  const std::span<const Head> heads = std::span(heads_).subspan(first, count);
  AppendField<&Head::environment>(heads, message.mutable_environments());
  AppendField<&Head::seat>(heads, message.mutable_seats());
  AppendField<&Head::policy>(heads, message.mutable_policies());
  AppendField<&Head::opponent>(heads, message.mutable_opponents());
  AppendField<&Head::standing>(heads, message.mutable_standings());
  AppendField<&Head::episode>(heads, message.mutable_episodes());
  AppendField<&Head::reward>(heads, message.mutable_rewards());
  AppendField<&Head::returned>(heads, message.mutable_returns());
  const auto append = [&](const std::string& from, size_t each, std::string* to) {
    to->append(from, first * each, count * each);
  };
  append(flags_, plan.encoder.flag_bytes(), message.mutable_flags());
  append(numbers_, plan.encoder.number_bytes(), message.mutable_numbers());
  append(masks_, plan.mask_bytes(), message.mutable_masks());
}

}  // namespace odeon::training
