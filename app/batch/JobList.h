#pragma once

#include "app/batch/Batch.h"

#include <deque>

namespace egoscope {

/// A scenario to plan, or a solution to judge.
struct Job {
    std::string scenario;
    std::string solution;
    std::string name;  ///< For its folder: like no other's in the list, whatever the letter case.
    std::string error; ///< Why it cannot be done.
};

/// What a request asks for, in an order that depends on nothing but the inputs. It takes about 100 bytes a job.
class JobList {
public:
    /// Throws `InputError`.
    explicit JobList(const BatchRequest& request);

    [[nodiscard]] std::size_t size() const { return m_packed.size(); }
    [[nodiscard]] Job operator[](std::size_t index) const;

    /// Of the jobs' names and their files' sizes, which are the same wherever the inputs lie.
    [[nodiscard]] const std::string& fingerprint() const { return m_fingerprint; }

    [[nodiscard]] const std::vector<std::string>& notices() const { return m_notices; }

private:
    void pairById(const BatchRequest& request, const std::function<void(Job)>& add);

    std::deque<std::string> m_packed;
    std::string m_fingerprint;
    std::vector<std::string> m_notices;
};

/// A name that is safe for a folder, and that a spreadsheet would not take for a formula.
[[nodiscard]] std::string plainName(std::string_view text);

} // namespace egoscope
