#include "app/library/Find.h"

#include "app/DataFolder.h"
#include "app/library/QueryReader.h"
#include "model/io/Fingerprint.h"
#include "model/io/Json.h"
#include "model/io/ScenarioReader.h"

#include <fmt/format.h>

#include <set>

namespace egoscope {

namespace fs = std::filesystem;

std::vector<std::string> FindResult::filters() const
{
    std::vector<std::string> texts(query.clauses.size());
    std::ranges::transform(query.clauses, texts.begin(), &Clause::filter);
    return texts;
}

std::vector<std::string> FindResult::relaxedFor(const Match& match) const
{
    std::vector<std::string> texts(match.relaxed.size());
    std::ranges::transform(match.relaxed, texts.begin(), [this](std::size_t i) { return query.clauses[i].filter(); });
    return texts;
}

std::string FindResult::reading() const
{
    return query.clauses.empty() ? "" : fmt::format("read as: {}", fmt::join(filters(), "; "));
}

std::string FindResult::leftOut() const
{
    return query.unknownWords.empty()
               ? ""
               : fmt::format("not understood, and left out: {}", fmt::join(query.unknownWords, ", "));
}

std::string FindResult::outcome() const
{
    if (matches.count > 0 || matches.best.empty())
        return fmt::format("{} of {} scenarios match", matches.count, searched);
    std::set<std::vector<std::size_t>> seen;
    std::set<std::string> relaxed;
    for (const Match& match : matches.best)
        if (seen.insert(match.relaxed).second)
            relaxed.insert(fmt::to_string(fmt::join(relaxedFor(match), " and ")));
    return fmt::format("none of {} scenarios matches; relaxed: {}", searched, fmt::join(relaxed, "; or "));
}

FindResult findScenarios(std::shared_ptr<const Index> index, const FindRequest& request)
{
    const std::span scenarios(index->scenarios);
    Query query = readQuery(request.text, scenarios);
    if (query.clauses.empty() && !query.unknownWords.empty())
        throw InputError(
            {.problem = fmt::format("nothing in the query is understood: {}", fmt::join(query.unknownWords, ", ")),
             .remedy = "for a part of a name write name:TEXT, or see egoscope find --help"});

    std::optional<Example> like;
    if (!request.like.empty()) {
        like = {profileOf(readScenario(readFile(request.like)))};
        for (const IndexEntry& entry : scenarios)
            if (std::error_code ignored;
                entry.profile.id == like->profile.id && fs::equivalent(entry.file(), request.like, ignored))
                like->itself.push_back(&entry);
    }
    Matches matches = search(scenarios, query, request.top, like);
    return {std::move(index), std::move(query), std::move(matches),
            scenarios.size() - (like ? like->itself.size() : 0)};
}

fs::path storeAsList(const Matches& matches)
{
    Json paths = Json::array();
    for (const Match& match : matches.best)
        paths.push_back(match.entry->file().string());
    FileContent list{.bytes = jsonText(paths)};
    list.path =
        dataFolder() / "lists" / fmt::format("{}-found-{}.json", paths.size(), fingerprintOf(list.bytes).substr(7, 8));
    writeFile(list);
    return list.path;
}

} // namespace egoscope
