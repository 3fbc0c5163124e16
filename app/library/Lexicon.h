#pragma once

#include "app/library/Query.h"

#include <map>

namespace egoscope {

/// The phrases that name something in a scenario. Spaces, dashes, letter case and plural endings play no part in them.
class Lexicon {
public:
    /// It also knows the places, country codes and tags that the scenarios have.
    explicit Lexicon(std::span<const IndexEntry> scenarios);

    /// For an amount, the test is that there is at least one. Null for an unknown phrase.
    [[nodiscard]] const Test* find(std::string_view phrase) const;

    /// The code for a country's name or code; empty for neither.
    [[nodiscard]] std::string countryCode(std::string_view name) const;

private:
    void add(std::string_view phrases, const Test& test);
    void addKnown();

    std::map<std::string, Test, std::less<>> m_tests;
};

} // namespace egoscope
