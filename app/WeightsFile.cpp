#include "app/WeightsFile.h"

#include "app/QtPaths.h"
#include "app/YamlFile.h"
#include "model/io/Diagnostic.h"

#include <QLocale>

#include <fmt/core.h>

#include <map>
#include <ranges>

namespace egoscope {
namespace {

constexpr const char* example = "write one weight a line under cost_weights:, such as \"  jerk: 0.5\"";
constexpr std::string_view ownSection = "cost_weights";
constexpr std::string_view externalSection = "external_cost_weights"; ///< Frenetix's occlusion terms.

std::optional<double> numberIn(std::string_view text)
{
    bool isNumber = false;
    const double number = textOf(text).toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::vector<YamlFile::Entry> entriesWithWeights(const YamlFile& yaml)
{
    const std::vector<YamlFile::Entry> top = yaml.entriesOf(yaml.root());
    const bool hasSection = std::ranges::count(top, ownSection, &YamlFile::Entry::name) > 0;
    std::vector<YamlFile::Entry> weights;
    for (const YamlFile::Entry& entry : top) {
        if (entry.name == ownSection || entry.name == externalSection)
            std::ranges::copy(yaml.entriesOf(entry.value), std::back_inserter(weights));
        else if (!hasSection)
            weights.push_back(entry);
    }
    return weights;
}

std::vector<YamlFile::Entry> weightEntriesOf(const YamlFile& yaml)
{
    std::vector<YamlFile::Entry> numbers;
    std::ranges::copy_if(entriesWithWeights(yaml), std::back_inserter(numbers),
                         [](const YamlFile::Entry& entry) { return numberIn(entry.value.Scalar()).has_value(); });
    return numbers;
}

double* weightNamed(NamedValues& weights, std::string_view name)
{
    const auto found = std::ranges::find(weights, textOf(name).toLower(),
                                         [](const auto& weight) { return textOf(weight.first).toLower(); });
    return found == weights.end() ? nullptr : &found->second;
}

/// With no exponent, which PyYAML would read as text, and with a point if the old one had one.
std::string spelled(double value, std::string_view old)
{
    const std::string text = QString::number(value, 'f', QLocale::FloatingPointShortest).toStdString();
    return text.find('.') == std::string::npos && old.find('.') != std::string::npos ? text + ".0" : text;
}

} // namespace

void applyWeightsFile(const FileContent& file, CostWeights& weights)
{
    const YamlFile yaml(file, example);
    if (yaml.root().IsNull())
        yaml.fail(yaml.root(), "there are no weights");
    const auto set = [&](const YamlFile::Entry& entry) {
        weights.set(entry.key.Scalar(), entry.value.Scalar(), file.path, entry.key.Mark().line + 1);
    };
    for (const YamlFile::Entry& entry : yaml.entriesOf(yaml.root())) {
        if (entry.name == ownSection) {
            std::ranges::for_each(yaml.entriesOf(entry.value), set);
        } else if (entry.name == externalSection) {
            for (const YamlFile::Entry& term : yaml.entriesOf(entry.value))
                if (numberIn(term.value.Scalar()) != 0)
                    yaml.fail(term.key, "lattice has no term " + inQuotes(term.key.Scalar()), "set it to 0");
        } else {
            set(entry);
        }
    }
}

NamedValues weightsIn(const FileContent& file)
{
    NamedValues weights;
    for (const YamlFile::Entry& entry : weightEntriesOf(YamlFile(file, example)))
        weights.emplace_back(entry.key.Scalar(), *numberIn(entry.value.Scalar()));
    return weights;
}

void setWeight(NamedValues& weights, std::string_view name, std::string_view value, const std::string& file, int line)
{
    double* weight = weightNamed(weights, name);
    if (!weight) {
        const auto names = std::views::keys(weights);
        const Diagnostic unknown =
            unknownName("weight", name, std::vector<std::string_view>(names.begin(), names.end()));
        throw InputError({file, line, unknown.problem, unknown.remedy});
    }
    if (!numberIn(value))
        throw InputError({file, line, fmt::format("the weight {} cannot be {}", inQuotes(name), inQuotes(value)),
                          "write a number with a decimal point, such as 0.5"});
    *weight = *numberIn(value);
}

void applyWeightsFile(const FileContent& file, NamedValues& weights)
{
    const YamlFile yaml(file, example);
    const std::vector<YamlFile::Entry> entries = entriesWithWeights(yaml);
    if (entries.empty())
        yaml.fail(yaml.root(), "there are no weights");
    for (const YamlFile::Entry& entry : entries)
        if (numberIn(entry.value.Scalar()) || weightNamed(weights, entry.name)) // A copy of its own file may hold more.
            setWeight(weights, entry.key.Scalar(), entry.value.Scalar(), file.path, entry.key.Mark().line + 1);
}

bool applyPreset(std::string_view preset, NamedValues& weights)
{
    bool hasAny = false;
    for (const auto& [name, value] : CostWeights(preset).named())
        if (double* weight = weightNamed(weights, name)) {
            *weight = value;
            hasAny = true;
        }
    return hasAny;
}

NamedValues changesBetween(const NamedValues& before, NamedValues after)
{
    std::erase_if(after, [&before](const auto& weight) { return std::ranges::count(before, weight) > 0; });
    return after;
}

std::string withWeights(const FileContent& file, const NamedValues& changes)
{
    const YamlFile yaml(file, example);
    const std::vector<YamlFile::Entry> entries = weightEntriesOf(yaml);
    std::map<std::string, double> wanted;
    for (const auto& [name, value] : changes) {
        if (std::ranges::count(entries, name, [](const YamlFile::Entry& entry) { return entry.key.Scalar(); }) != 1)
            yaml.fail(yaml.root(), fmt::format("there must be exactly one weight {}", inQuotes(name)));
        wanted[name] = value;
    }

    std::string text = yaml.text();
    for (const YamlFile::Entry& entry : entries | std::views::reverse) {
        const auto change = wanted.find(entry.key.Scalar());
        if (change == wanted.end() || change->second == numberIn(entry.value.Scalar()))
            continue;
        // An anchor or an alias stands for other values too.
        const std::string& old = entry.value.Scalar();
        const std::size_t start = text.find_first_not_of("\"'", entry.value.Mark().pos);
        if (text.compare(start, old.size(), old) != 0)
            yaml.fail(entry.key, fmt::format("the weight {} cannot be changed by itself", inQuotes(change->first)),
                      "write it as a plain number, with no anchor, alias or tag");
        text.replace(start, old.size(), spelled(change->second, old));
    }
    return text == yaml.text() ? file.bytes : text;
}

} // namespace egoscope
