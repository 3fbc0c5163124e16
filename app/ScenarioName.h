#pragma once

#include <string_view>

namespace egoscope {

/// The parts of a scenario's id, such as `C-DEU_Muc-9_2_T-1`. They refer to its text.
class ScenarioName {
public:
    explicit ScenarioName(std::string_view id) : m_id(id.substr(id.starts_with("C-") ? 2 : 0)) {}

    /// `DEU_Muc` and `DEU_Muc-9`. An id with no dash is its own family and map.
    [[nodiscard]] std::string_view family() const { return m_id.substr(0, m_id.find('-')); }
    [[nodiscard]] std::string_view map() const { return m_id.substr(0, m_id.find('_', m_id.find('-'))); }

    /// `DEU` and `Muc`. Both are empty for an id of another form.
    [[nodiscard]] std::string_view country() const
    {
        const bool isCode = m_id.find('_') == 3 && m_id.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == 3;
        return m_id.substr(0, isCode ? 3 : 0);
    }
    [[nodiscard]] std::string_view place() const
    {
        const std::string_view rest = country().empty() ? "" : family().substr(4);
        return rest.substr(0, rest.find('_'));
    }

private:
    std::string_view m_id; ///< Without the mark of a cooperative scenario.
};

} // namespace egoscope
