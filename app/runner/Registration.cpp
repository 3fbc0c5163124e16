#include "app/runner/Registration.h"

#include "app/HomePath.h"
#include "app/QtPaths.h"
#include "app/runner/CommandText.h"
#include "model/io/Diagnostic.h"
#include "planner/Planner.h"

#include <QRegularExpression>

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

constexpr std::array<std::string_view, 13> keys{
    "command",         "folder",    "environment", "time_limit",   "weights", "contract",    "log_dir",
    "scenario_folder", "venv_path", "script_path", "weights_file", "env",     "cost_support"};

std::string expanded(const std::string& text)
{
    return withHome(textOf(text)).toStdString();
}

class Reader {
public:
    Reader(const YamlFile& yaml, const YamlFile::Entry& entry, const fs::path& source)
        : m_yaml(yaml), m_name(entry.key), m_planner{.name = entry.key.Scalar(), .source = source}
    {
        for (const YamlFile::Entry& setting : yaml.entriesOf(entry.value)) {
            if (std::ranges::count(keys, setting.name) == 0)
                fail(setting.key, unknownName("setting", setting.key.Scalar(), keys));
            const std::string key = setting.name == "weights_file" ? "weights"
                                    : setting.name == "env"        ? "environment"
                                                                   : setting.name;
            const bool isEmpty = setting.value.IsNull() || (setting.value.IsScalar() && setting.value.Scalar().empty());
            if (!isEmpty && !m_settings.emplace(key, setting.value).second)
                yaml.fail(setting.key, inQuotes(key) + " is given twice", "delete one");
        }
    }

    OutsidePlanner read() &&
    {
        checkName();
        for (const auto& [key, member] : registeredPaths)
            m_planner.*member = pathAt(key);
        readEnvironment();
        readTimeLimit();
        readContract();
        if (has("script_path"))
            readScript();
        else
            readCommand();
        if (m_planner.folder.empty())
            m_planner.folder = m_planner.source.parent_path();
        checkContract();
        return std::move(m_planner);
    }

private:
    [[noreturn]] void fail(const YAML::Node& where, const Diagnostic& diagnostic) const
    {
        m_yaml.fail(where, diagnostic.problem, diagnostic.remedy);
    }

    bool has(std::string_view key) const { return m_settings.contains(key); }
    const YAML::Node& at(std::string_view key) const { return m_settings.find(key)->second; }

    std::string wordIn(const YAML::Node& node) const
    {
        // Without quotes, YAML takes {out} for a map.
        if (node.IsMap() && node.size() == 1 && node.begin()->second.IsNull())
            return '{' + node.begin()->first.Scalar() + '}';
        if (!node.IsScalar() || node.Scalar().find('\0') != std::string::npos)
            m_yaml.fail(node, "plain text is expected here", "write one value, in quotes");
        return node.Scalar();
    }

    fs::path pathAt(std::string_view key) const
    {
        if (!has(key))
            return {};
        const fs::path path = (m_planner.source.parent_path() / expanded(wordIn(at(key)))).lexically_normal();
        return path.has_filename() ? path : path.parent_path();
    }

    void checkName() const
    {
        const std::string& name = m_planner.name;
        if (textOf(name).trimmed().isEmpty() || oneLine(name) != name)
            m_yaml.fail(m_name, "the planner has no usable name", "give it one, on one line");
        for (const BundledPlanner& bundled : bundledPlanners())
            if (textOf(name).toLower() == textOf(bundled.name))
                m_yaml.fail(m_name, inQuotes(name) + " is a bundled planner", "choose another name");
    }

    void readEnvironment()
    {
        if (!has("environment"))
            return;
        for (const YamlFile::Entry& variable : m_yaml.entriesOf(at("environment"))) {
            const std::string& name = variable.key.Scalar();
            if (name.empty() || name.find('=') != std::string::npos)
                m_yaml.fail(variable.key, inQuotes(name) + " cannot name a variable", "write NAME: VALUE");
            m_planner.environment[name] = variable.value.IsNull() ? "" : expanded(wordIn(variable.value));
        }
    }

    void readTimeLimit()
    {
        if (!has("time_limit"))
            return;
        const std::string text = wordIn(at("time_limit"));
        m_planner.timeLimit = textOf(text).toDouble();
        if (m_planner.timeLimit == 0 || !Interval{0, OutsidePlanner::longestTimeLimit}.contains(m_planner.timeLimit))
            m_yaml.fail(at("time_limit"), "the time limit cannot be " + inQuotes(text),
                        "write seconds as a plain number, above 0 and up to a week");
    }

    void readContract()
    {
        const std::string name = has("contract") ? textOf(wordIn(at("contract"))).toLower().toStdString()
                                                 : std::string(contractNames[has("script_path") || has("log_dir")]);
        const auto* found = std::ranges::find(contractNames, name);
        if (found == contractNames.end())
            fail(at("contract"), unknownName("contract", name, contractNames));
        m_planner.contract = Contract(found - contractNames.begin());
    }

    /// Does what sourcing `activate` would do, with no shell.
    void readScript()
    {
        if (has("command"))
            m_yaml.fail(at("command"), "there is both a command and a script_path", "delete one");
        fs::path python = has("venv_path") ? pathAt("venv_path") : "python3";
        if (python.filename() == "activate") {
            m_planner.environment.emplace("VIRTUAL_ENV", python.parent_path().parent_path());
            python.replace_filename("python");
        }
        m_planner.command = {python, pathAt("script_path")};
        if (m_planner.folder.empty())
            m_planner.folder = pathAt("script_path").parent_path();
    }

    void readCommand()
    {
        if (has("venv_path"))
            m_yaml.fail(at("venv_path"), "venv_path goes with script_path",
                        "name the environment's python in the command instead");
        std::vector<std::string>& words = m_planner.command;
        if (has("command") && at("command").IsSequence()) {
            for (const YAML::Node& word : at("command"))
                words.push_back(wordIn(word));
        } else if (has("command")) {
            words = splitCommand(wordIn(at("command")), m_planner.source, at("command").Mark().line + 1);
        }
        if (words.empty() || words.front().empty())
            m_yaml.fail(m_name, fmt::format("the planner {} has no command", inQuotes(m_planner.name)),
                        "write one such as: python3 plan.py {scenario} {out}");

        static const QRegularExpression unknown(R"(^(--?[\w-]+=)?\{(?!(scenario|out|weights)\})\w+\})");
        for (std::string& word : words) {
            if (textOf(word).contains(unknown))
                m_yaml.fail(at("command"), inQuotes(word) + " stands for nothing",
                            "use {scenario}, {out} or {weights}");
            word = expanded(word);
        }
    }

    void checkContract() const
    {
        const auto uses = [this](const char* name) {
            return filledCommand(m_planner.command, {{name, ""}}) != m_planner.command;
        };
        const bool isForge = m_planner.contract == Contract::PlannerForge;
        const YAML::Node& command = has("command") ? at("command") : m_name;
        if (uses("weights") && !has("weights"))
            m_yaml.fail(command, "the command has {weights}, but there is no weights file",
                        "name one, or leave it out");
        if (isForge && !has("log_dir"))
            m_yaml.fail(m_name, "PlannerForge's contract needs a log_dir", "name the folder of score_overview.csv");
        if (isForge && uses("scenario"))
            m_yaml.fail(command, "PlannerForge's contract adds --input-file and the scenario itself",
                        "leave {scenario} out");
        if (isForge)
            return;
        if (!uses("scenario"))
            m_yaml.fail(command, "the command does not pass the scenario on", "put {scenario} in it");
        if (has("weights") && !uses("weights"))
            m_yaml.fail(command, "the command does not pass the weights on", "put {weights} in it");
        for (const std::string_view key : {"log_dir", "scenario_folder"})
            if (has(key))
                m_yaml.fail(at(key), fmt::format("{} belongs to PlannerForge's contract", key), "delete it");
    }

    const YamlFile& m_yaml;
    YAML::Node m_name;
    std::map<std::string, YAML::Node, std::less<>> m_settings;
    OutsidePlanner m_planner;
};

} // namespace

OutsidePlanner readRegistration(const YamlFile& yaml, const YamlFile::Entry& entry, const fs::path& source)
{
    return Reader(yaml, entry, source).read();
}

} // namespace egoscope
