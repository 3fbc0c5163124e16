// The syntax of the command line. It is all in this file and RenderSyntax.h because CLI11 is slow to compile.
#include "app/Demo.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/GenerateCommand.h"
#include "app/cli/RenderSyntax.h"
#include "app/edit/OperationText.h"
#include "app/runner/Process.h"
#include "app/server/ServerSettings.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

namespace egoscope::cli {
namespace {

class CommandLine {
public:
    CommandLine()
    {
        m_app.set_version_flag("--version", thisProgram().name + " " + thisProgram().version);
        m_app.add_option("TARGET", m_target, "A results folder, or a file in one, to open in the window");
        m_app.require_subcommand(0, 1);
        m_app.footer("Example: egoscope results/\nExit codes: 0 done, 1 a gate that you asked for failed, 2 bad usage "
                     "or input.");
        addOpen();
        addVerdict();
        addExplain();
        addPlan();
        addBatch();
        addMerge();
        addCompare();
        addTune();
        addInfo();
        addFind();
        addImport();
        addEdit();
        addStress();
        addGenerate();
        addRender();
        addDemo();
    }

    int run(int argc, char** argv)
    {
        m_arguments.assign(argv + 1, argv + argc);
        m_batch.slurm.shardArguments = m_arguments;
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::Success& success) {
            return m_app.exit(success);
        } catch (const CLI::ParseError& error) {
            const std::string command = m_app.get_subcommands().empty()
                                            ? "egoscope"
                                            : "egoscope " + m_app.get_subcommands().front()->get_name();
            const bool isMistyped =
                m_app.get_subcommands().empty() && !m_target.empty() && !std::filesystem::exists(m_target);
            throw InputError({command, 0,
                              isMistyped ? "there is no command " + inQuotes(m_target.string()) : error.what(),
                              "see " + command + " --help"});
        }
        if (m_command && !m_target.empty())
            throw InputError({"egoscope", 0, inQuotes(m_target.string()) + " is not expected", "see egoscope --help"});
        return m_command ? m_command() : runWindow(m_target);
    }

private:
    template <typename Options>
    CLI::App* add(const char* name, const char* summary, const std::string& example,
                  ExitCode (*command)(const Options&), const Options& options)
    {
        return m_app.add_subcommand(name, summary)
            ->footer("Example: egoscope " + example)
            ->callback([this, command, &options] { m_command = [command, &options] { return command(options); }; });
    }

    void addOpen()
    {
        CLI::App* command = add("open", "Serve a run to drawtonomy in the browser, and every new one as it is written",
                                "open results/ --no-browser", runOpen, m_open);
        m_open.appUrl = ServerSettings().appUrl.toStdString();
        command->add_option("TARGET", m_open.request.target, "A results folder, or a file in one")->required();
        command->add_option("--solution", m_open.request.solution, "By default the first by name")->type_name("FILE");
        command->add_option("--verdict", m_open.request.verdict, "By default the solution's")->type_name("FILE");
        command->add_option("--trace", m_open.request.trace, "By default the solution's")->type_name("FILE");
        command->add_option("--port", m_open.port, "By default a free one")
            ->check(CLI::Range(0, 65535).description(""))
            ->type_name("N");
        command->add_option("--app-origin", m_open.appUrl, "The one origin that may read, and the base of the URL")
            ->type_name("URL")
            ->capture_default_str();
        command->add_flag("--no-browser", m_open.noBrowser, "Only print the URL");
        command->add_flag("--copy", m_open.onlyPaths, "Start no server, and print the files' paths");
    }

    void addVerdict()
    {
        CLI::App* command = add("verdict", "Judge a solution by the seven checks and write the verdict",
                                "verdict scenario.xml planner_solution.xml", runVerdict, m_verdict);
        command->add_option("SCENARIO", m_verdict.request.scenario, "CommonRoad scenario")->required();
        command->add_option("SOLUTION", m_verdict.request.solution, "CommonRoad solution")->required();
        command
            ->add_option("-o,--output", m_verdict.request.output,
                         "Where to write; by default SOLUTION's stem and .verdict.json")
            ->type_name("FILE");
        command->add_flag("--strict", m_verdict.strict, "Exit 1 unless all seven checks pass");
        command->add_flag("--json", m_verdict.json, "Print the verdict as JSON");
    }

    void addExplain()
    {
        CLI::App* command = add("explain", "Say why each check failed, with findings, measures and cost",
                                "explain scenario.xml planner_solution.xml", runExplain, m_explain);
        command->add_option("SCENARIO", m_explain.request.scenario, "CommonRoad scenario")->required();
        command->add_option("SOLUTION", m_explain.request.solution, "CommonRoad solution")->required();
        command
            ->add_option("--cost", m_explain.request.costFunction, "Benchmark cost function; by default the solution's")
            ->type_name("ID");
        command->add_flag("--all", m_explain.inFull, "Print long lists in full");
        command->add_flag("--json", m_explain.json, "Print everything as JSON, with each measure at every step");
    }

    static void addPlannerOptions(CLI::App* command, PlannerOptions& options,
                                  std::vector<std::string>* several = nullptr)
    {
        std::string planners;
        for (const BundledPlanner& planner : bundledPlanners())
            planners += fmt::format("{}{}: {}", planners.empty() ? "" : "\n", planner.name, planner.summary);
        planners += "\nor an outside planner in ~/.config/egoscope/planners.yaml";
        (several ? command->add_option("--planner", *several, planners + "\nmay be repeated")->allow_extra_args(false)
                 : command->add_option("--planner", options.name, planners))
            ->type_name("NAME")
            ->default_str(options.name);
        command->add_option("--planners", options.registry, "Another file that registers outside planners")
            ->type_name("FILE");
        command->add_option("--vehicle", options.vehicle, "1 Ford Escort, 2 BMW 320i (default), 3 VW Vanagon, 4 truck")
            ->check(CLI::Range(1, 4).description(""))
            ->type_name("TYPE");
        command
            ->add_option("--prediction", options.prediction,
                         "truth (default): the obstacles' recorded future\nconstant-velocity: only their present")
            ->type_name("MODE");
        command->add_option("--preset", options.preset, fmt::format("Cost weights: {}", fmt::join(presetNames(), ", ")))
            ->type_name("NAME");
        command->add_option("--weights", options.weightsFile, "YAML with cost weights, applied after the preset")
            ->type_name("FILE");
        command->add_option("--set", options.assignments, "One cost weight, applied last; may be repeated")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
        command
            ->add_option("--candidates", options.candidates, "Record the N best candidates of each cycle in the trace")
            ->check(CLI::Range(0, PlannerSettings::maxCandidates).description(""))
            ->type_name("N");
    }

    static void addJobs(CLI::App* command, unsigned& jobs, const std::string& what)
    {
        command->add_option("-j,--jobs", jobs, what + " at a time; by default one a core")
            ->check(CLI::Range(1, 1024).description(""))
            ->type_name("N");
    }

    void addPlan()
    {
        CLI::App* command = add("plan", "Run a planner and write its solution, trace and verdict",
                                "plan scenario.xml -o results --preset comfort --set jerk=0.5", runPlan, m_plan);
        command->add_option("SCENARIO", m_plan.request.scenario, "CommonRoad scenario")->required();
        command->add_option("-o,--output", m_plan.request.folder, "The results folder; the scenario is copied into it")
            ->type_name("DIR")
            ->required();
        command->add_option("--name", m_plan.request.stem, "The solution's file name, without .xml")
            ->type_name("STEM")
            ->capture_default_str();
        addPlannerOptions(command, m_plan.planner);
        command
            ->add_option("--traffic", m_plan.planner.traffic,
                         "recorded (default): the others replay their recording\nreactive: they make room for the ego; "
                         "STEM.played.xml is the scenario as played")
            ->type_name("MODE");
        command->add_flag("--strict", m_plan.strict, "Exit 1 unless all seven checks pass");
        command->add_flag("--json", m_plan.json, "Print the result as JSON");
    }

    static void addGates(CLI::App* command, Gates& gates)
    {
        // An unset variable in a CI script must not open a gate.
        const auto isGiven = [](const std::string& value) { return value.empty() ? "the value is empty" : ""; };
        command->add_option("--min-pass-rate", gates.minPassRate, "Exit 1 below this rate, such as 0.95 or 95%")
            ->type_name("RATE")
            ->check(isGiven);
        command->add_option("--baseline", gates.baseline, "Exit 1 if a scenario fails that passed in this batch")
            ->type_name("DIR")
            ->check(isGiven);
        command->add_flag("--strict", gates.strict, "Exit 1 unless every scenario passes all seven checks");
    }

    void addBatch()
    {
        CLI::App* command =
            add("batch", "Run planners on many scenarios, or judge many solutions; run it again to resume",
                "batch scenarios/ -o new --set jerk=0.5 --baseline old", runBatch, m_batch);
        BatchRequest& request = m_batch.request;
        CLI::Option* paths =
            command->add_option("PATH", request.paths, "Scenarios, folders to search, lists, or - for a list on stdin");
        command
            ->add_option("-o,--output", request.folder,
                         "Gets a folder for each run, results.csv, junit.xml and report.html")
            ->type_name("DIR")
            ->required();
        addJobs(command, request.jobs, "Runs");
        addPlannerOptions(command, m_batch.planner, &m_batch.plannerNames);
        command->add_option("--time-limit", request.timeLimit, "For each run")
            ->check(CLI::Range(0.001, OutsidePlanner::longestTimeLimit).description(""))
            ->type_name("SECONDS");
        CLI::Option* solutions = command
                                     ->add_option("--solutions", request.solutions,
                                                  "Plan nothing, and judge these against the scenarios that they name")
                                     ->type_name("PATH");
        command
            ->add_option("--pairs", request.pairs, "Plan nothing, and judge the rows scenario,solution of this table")
            ->type_name("FILE")
            ->excludes(paths, solutions);
        addGates(command, m_batch.gates);
        command->add_option("--shard", m_batch.shard, "Run only one of N parts; merge joins them")->type_name("I/N");
        CLI::Option* slurm = command->add_flag("--slurm", m_batch.usesSlurm,
                                               "Submit the shards as a job array, and a job that merges them");
        command->add_option("--shards", m_batch.slurm.shards, "By default one for a hundred scenarios")
            ->check(CLI::Range(std::size_t{1}, Shard::most).description(""))
            ->type_name("N")
            ->needs(slurm);
        command->add_option("--sbatch", m_batch.slurm.options, "As in --sbatch=--partition=long; may be repeated")
            ->type_name("OPTION")
            ->allow_extra_args(false)
            ->needs(slurm);
        command->add_flag("--json", m_batch.json, "Print the totals as JSON");
    }

    void addMerge()
    {
        CLI::App* command = add("merge", "Join the shards of a batch, and write its tables",
                                "merge results --min-pass-rate 95%", runMerge, m_merge);
        command->add_option("DIR", m_merge.sources, "The batch's folder, or one for each shard")->required();
        command->add_option("-o,--output", m_merge.output, "By default the first DIR")->type_name("DIR");
        addGates(command, m_merge.gates);
        command->add_flag("--json", m_merge.json, "Print the totals as JSON");
    }

    void addCompare()
    {
        CLI::App* command = add("compare", "Say what changed between two batches, runs or scenarios", "compare old new",
                                runCompare, m_compare);
        command->add_option("A", m_compare.before, "The earlier batch, results folder, solution or scenario")
            ->required();
        command->add_option("B", m_compare.after, "The later one")->required();
        command->add_option("--planner", m_compare.planners, "Of a batch with several; given twice, A's and B's")
            ->type_name("NAME")
            ->allow_extra_args(false);
        command->add_flag("--all", m_compare.inFull, "Print long lists in full");
        command->add_flag("--strict", m_compare.strict, "Exit 1 if anything newly fails, or if two scenarios differ");
        command->add_flag("--json", m_compare.json, "Print everything as JSON");
    }

    void addTune()
    {
        CLI::App* command = add("tune", "Search for better cost weights, and test them on scenarios held out",
                                "tune scenarios/ -o tuned.yaml --objective safety --budget 50", runTune, m_tune);
        TuneRequest& request = m_tune.request;
        command->add_option("PATH", request.paths, "Scenarios, and folders to search for them")->required();
        command->add_option("-o,--output", request.preset, "A new file, for --weights")->type_name("FILE")->required();
        command->add_option("--objective", m_tune.objective, fmt::format("{}", fmt::join(objectiveNames, ", ")))
            ->type_name("NAME")
            ->capture_default_str();
        command->add_option("--budget", request.budget, "The most sets of weights to try, counting the start")
            ->check(CLI::Range(1, 100'000).description(""))
            ->type_name("N")
            ->capture_default_str();
        command->add_option("--seed", request.seed, "Decides the split and the search")
            ->type_name("N")
            ->capture_default_str();
        command->add_option("--hold-out", request.heldOutShare, "The share of scenarios to test on, from 0 to 0.9")
            ->type_name("SHARE")
            ->capture_default_str();
        for (CLI::Option* names : {command->add_option("--only", request.only, "Search only these weights"),
                                   command->add_option("--keep", request.kept, "Leave these weights as they are")})
            names->type_name("NAME,...")->delimiter(',')->allow_extra_args(false);
        addJobs(command, request.jobs, "Scenarios");
        addPlannerOptions(command, m_tune.planner);
        command->add_flag("--json", m_tune.json, "Print the result as JSON, with the split and every trial");
    }

    void addInfo()
    {
        CLI::App* command =
            add("info", "Print the facts and the faults of a scenario", "info scenario.xml", runInfo, m_info);
        command->add_option("SCENARIO", m_info.scenario, "CommonRoad scenario")->required();
        command->add_flag("--all", m_info.inFull, "Print every fault, not only the first ten");
        command->add_flag("--strict", m_info.strict, "Exit 1 when a fault means that no planner can pass");
        command->add_flag("--json", m_info.json, "Print them as JSON");
    }

    void addFind()
    {
        CLI::App* command =
            add("find", "List the scenarios that fit a description, the best first",
                R"(find scenarios/ "urban intersection in Germany with at least five vehicles")", runFind, m_find);
        command->add_option("FOLDER", m_find.folder, "Searched at any depth")->required();
        command->add_option("QUERY", m_find.words,
                            "Plain phrases, names, and filters such as trucks>=2, speed=5..10,\nhas:cut_in, "
                            "tag:critical, country:DEU, place:Muc and name:TEXT");
        command->add_option("--like", m_find.like, "Rank by likeness to this scenario")->type_name("SCENARIO");
        CLI::Option* top = command->add_option("--top", m_find.top, "How many to list")
                               ->check(CLI::Range(1, 1'000'000'000).description(""))
                               ->type_name("N")
                               ->capture_default_str();
        command->add_flag("--all", m_find.inFull, "List every match")->excludes(top);
        command->add_flag("--json", m_find.json, "Print them as JSON, with their facts");
    }

    void addImport()
    {
        CLI::App* command = add("import", "Make a scenario from OpenSCENARIO or OpenDRIVE",
                                "import cut-in.xosc -o cut-in.xml --ego Ego", runImport, m_import);
        ImportRequest& request = m_import.request;
        command->add_option("FILE", request.file, "An .xosc file, or an .xodr file alone")->required();
        command->add_option("-o,--output", m_import.output, "The CommonRoad scenario")->type_name("FILE")->required();
        command->add_option("--ego", request.ego, "The entity to plan for; by default Ego, or else the first vehicle")
            ->type_name("NAME");
        CLI::Option* goal = command->add_option("--goal", m_import.goal, "By default where the file drives the ego")
                                ->delimiter(',')
                                ->expected(2)
                                ->type_name("X,Y");
        command->add_option("--goal-lanelet", request.goalLanelet, "A whole lanelet as the goal")
            ->type_name("ID")
            ->excludes(goal);
        command->add_option("--duration", request.longestDuration, "Cut a storyboard that has not stopped by then")
            ->type_name("SECONDS")
            ->capture_default_str();
        command->add_flag("--skip-unmodelled", request.skipsUnmodelled,
                          "Go on without what is not modelled, and list it");
        command->add_flag("--drawtonomy-clock", request.usesDrawtonomyClock,
                          "Time the traffic as drawtonomy does: in frames of 0.05 s, starting one late");
        command->add_flag("--json", m_import.json, "Print the result as JSON");
    }

    void addEdit()
    {
        CLI::App* command = add("edit", "Write a variant of a scenario", "", runEdit, m_edit);
        command
            ->footer([] {
                std::string operations;
                for (const Syntax& syntax : syntaxes())
                    operations += fmt::format("  {}\n      {}: {}\n", usageOf(syntax), syntax.summary, syntax.example);
                return "Operations:\n" + operations +
                       "ID is an obstacle's id, lead, follower, or new for the last one added. Units are m, s, m/s and "
                       "rad.\n"
                       "A place is x= y=, lanelet= percent=, or ahead=; then lanes= and left= move it to the left.\n\n"
                       "Example: egoscope edit scenario.xml add truck ahead=40 brake new at=2 -o variant.xml";
            })
            ->footer("");
        command->add_option("SCENARIO", m_edit.scenario, "CommonRoad scenario; it is never changed")->required();
        command->add_option("OPERATION", m_edit.words, "Applied in order; see below")->required();
        command->add_option("-o,--output", m_edit.output, "The variant")->type_name("FILE")->required();
        command->add_flag("--all", m_edit.inFull, "Print every difference, not only the first ten");
        command->add_flag("--json", m_edit.json, "Print the result as JSON");
    }

    void addStress()
    {
        CLI::App* command = add("stress", "Search for the smallest edits that make a planner fail",
                                "stress scenarios/ -o finds --prediction constant-velocity", runStress, m_stress);
        StressRequest& request = m_stress.request;
        command->add_option("SCENARIO", request.paths, "Scenarios, folders to search, or lists")->required();
        command->add_option("-o,--output", request.folder, "Gets a folder for each find")->type_name("DIR")->required();
        command
            ->add_option("--budget", request.budget,
                         "Variants to try on each scenario; shrinking a find may take up to seven more")
            ->check(CLI::Range(1, 1'000'000).description(""))
            ->type_name("N")
            ->capture_default_str();
        command->add_option("--finds", request.finds, "The most to keep for each scenario")
            ->check(CLI::Range(1, 1000).description(""))
            ->type_name("N")
            ->capture_default_str();
        command->add_option("--seed", request.seed, "Decides which edits are tried")
            ->type_name("N")
            ->capture_default_str();
        addJobs(command, request.jobs, "Scenarios");
        addPlannerOptions(command, m_stress.planner);
        command->add_flag("--strict", m_stress.strict,
                          "Exit 1 unless the planner passes and withstands every scenario");
        command->add_flag("--json", m_stress.json, "Print the result as JSON");
    }

    void addGenerate()
    {
        CLI::App* command =
            add("generate", "Make new scenarios from OpenStreetMap's roads and SUMO's traffic",
                "generate --osm town.osm --kind junction --manoeuvre left -o turn.xml", runGenerate, m_generate);
        const auto addValue = [command](const char* name, auto& value, const char* type, const std::string& help) {
            return command->add_option(name, value, help)->type_name(type)->capture_default_str();
        };
        const auto oneOf = [](const auto& names) { return fmt::to_string(fmt::join(names, ", ")); };
        auto& [source, box, wishes, request, json] = m_generate;
        command->add_option("--osm", source.file, "An OpenStreetMap XML file")->type_name("FILE");
        addValue("--place", source.place, "NAME", "Look it up with Nominatim, and fetch the roads around it");
        addValue("--bbox", box, "S,W,N,E", "Fetch the roads in this box from Overpass; with --osm, use only those");
        addValue("--size", source.size, "METRES", "The side of the box around --place")
            ->check(CLI::Range(100, 9900).description(""))
            ->needs("--place");
        command->add_option("-o,--output", request.output, "The scenario")->type_name("FILE")->required();
        addValue("--kind", wishes.kind, "KIND", oneOf(roadKindNames));
        addValue("--manoeuvre,--maneuver", wishes.manoeuvre, "NAME", "The ego's: " + oneOf(manoeuvreNames));
        addValue("--roads", wishes.roads, "LIST",
                 "all, or some of " + oneOf(roadClasses) + "; by default all but the last two");
        addValue("--density", wishes.density, "LEVEL",
                 "low (8), medium (16), high (32), or vehicles a kilometre of lane");
        addValue("--vehicles", wishes.vehicles, "MIX", "Shares of car, truck, bus, motorcycle and bicycle");
        command->add_option("--duration", wishes.duration, "5 to 120; by default 20, or what the manoeuvre needs")
            ->type_name("SECONDS");
        addValue("--driving-side", wishes.drivingSide, "SIDE", "left or right; by default the map's");
        addValue("--seed", request.seed, "N", "Decides the place and the traffic");
        addValue("--count", request.count, "N", "Write NAME_1.xml to NAME_N.xml, with one seed after another")
            ->check(CLI::Range(1, mostGenerated).description(""));
        addJobs(command, request.jobs, "Scenarios");
        addValue("--nominatim", source.nominatim, "URL", "Or set EGOSCOPE_NOMINATIM_URL");
        addValue("--overpass", source.overpass, "URL", "Or set EGOSCOPE_OVERPASS_URL");
        command->add_flag("--json", json, "Print the result as JSON");
    }

    void addRender()
    {
        addRenderOptions(*add("render", "Draw a run as a picture or a video, with no display",
                              "render results/ -o crash.png --step 37", runRender, m_arguments),
                         m_render);
    }

    void addDemo()
    {
        std::string names;
        for (const Demo& demo : demos())
            names += fmt::format("{}{}: {}", names.empty() ? "" : "\n", demo.name, demo.title);
        m_demo.name = demos().front().name;

        CLI::App* command = add("demo", "Open a writable copy of a bundled example, and print its folder",
                                "demo junction", runDemo, m_demo);
        command->add_option("NAME", m_demo.name, names)->capture_default_str();
        command
            ->add_option("-o,--output", m_demo.root,
                         "Copy it to DIR/NAME; by default DIR is ~/.local/share/egoscope/demo")
            ->type_name("DIR");
        command->add_flag("--no-window", m_demo.noWindow, "Only make the copy");
    }

    CLI::App m_app{"Run, check and debug CommonRoad motion planners.", "egoscope"};
    std::function<ExitCode()> m_command;
    std::filesystem::path m_target;
    OpenOptions m_open;
    VerdictOptions m_verdict;
    ExplainOptions m_explain;
    PlanOptions m_plan;
    BatchOptions m_batch;
    MergeOptions m_merge;
    CompareOptions m_compare;
    TuneOptions m_tune;
    InfoOptions m_info;
    FindOptions m_find;
    ImportOptions m_import;
    EditOptions m_edit;
    StressOptions m_stress;
    GenerateOptions m_generate;
    RenderRequest m_render;
    std::vector<std::string> m_arguments;
    DemoOptions m_demo;
};

} // namespace
} // namespace egoscope::cli

int main(int argc, char** argv)
{
    using namespace egoscope::cli;
    try {
        if (argc > 1 && argv[1] == egoscope::superviseFlag)
            return egoscope::supervise({argv + 2, argv + argc});
        const int code = CommandLine().run(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw egoscope::InputError({"standard output", 0, "cannot be written", "check the free space"});
        return code;
    } catch (const std::exception& error) {
        printNotice(error.what());
        return BadInput;
    }
}
