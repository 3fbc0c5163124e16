#pragma once

#include "app/library/Query.h"

namespace egoscope {

/// An amount as people word it: `at least five`, `10 to 15 m/s`, `a few`, `3+`.
struct WordedAmount {
    enum class Bound { Exact, About, AtLeast, Above, AtMost, Below, Between };

    Bound bound = Bound::Exact;
    double value = 0;
    double upper = 0; ///< Of `Between`.
    std::optional<Trait>
        trait;              ///< Speed or duration, if a unit or a word such as `faster` says so. The values are in SI.
    std::size_t length = 0; ///< In words.

    /// A plain speed or duration is met by one near it, and a plain count only by itself.
    [[nodiscard]] Test testOf(Trait measured) const;
};

/// The amount that `words` start with. They must be in lower case, with numbers apart from their units.
[[nodiscard]] std::optional<WordedAmount> amountAt(std::span<const std::string> words);

} // namespace egoscope
