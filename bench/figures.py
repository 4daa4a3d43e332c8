"""Turns the JSON that bench/figures measured into Markdown tables and SVG plots.

Usage: figures.py RESULTS_FOLDER IMAGE_FOLDER
"""

import json
import platform
import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt

PEERS = {"box2d": "Box2D", "chipmunk": "Chipmunk2D"}
STAGES = {"transform": "poses and transforms", "grid": "grid build", "pairs": "pair finding", "narrow": "narrow phase"}
COUNTS = (100, 1_000, 10_000, 100_000, 1_000_000)
USUAL_COUNT = 10_000
COLORS = ("#2a6fbb", "#e08a1e", "#2f9e6e", "#c8453c", "#8561b5", "#8a6a4f", "#d66fae", "#6f7782")


class Results:
    """All that one run measured. Times are in seconds."""

    def __init__(self, folder):
        def read(name):
            return json.loads((folder / f"{name}.json").read_text())

        self.peers = read("peers")
        self.small_worlds = [read("peers-100"), read("peers-1000")]
        suite = read("suite")
        self.context = suite["context"]
        self.runs = {}
        for run in suite["benchmarks"]:
            if not run.get("error_occurred"):
                name = re.sub(r"(/iterations:\d+)?/manual_time$", "", run["name"])
                self.runs[name] = {**run, "seconds": run.get("median_us", run["real_time"]) * 1e-6}
        self.scenes = [row["scene"] for row in self.peers["frames"]["rows"]]

    def under(self, prefix):
        """The runs whose names start so, each with the rest of its name in parts."""
        return [(name[len(prefix) :].split("/"), run) for name, run in self.runs.items() if name.startswith(prefix)]

    def peers_in(self, part):
        return [peer for peer in PEERS if peer in self.peers[part]["geometric_mean"]]

    def frame_a_body(self, scene, count):
        return self.runs[f"frame/{scene}/{count}"]["seconds"] / count

    def stages(self, scene):
        run = self.runs[f"stage/split/{scene}/{USUAL_COUNT}"]
        return [run[f"{stage}_us"] * 1e-6 for stage in STAGES]


# ---- Tables. ----


def digits(value):
    """Three significant digits or so, and never an exponent."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def ms(seconds):
    return digits(seconds * 1e3)


def ns(seconds):
    return digits(seconds * 1e9)


def times(ratio):
    return f"{ratio:.2f} ×" if ratio < 3 else f"{ratio:.1f} ×"


def print_table(title, heading, rows, labels=1):
    print(f"\n### {title}\n")
    rule = ["---"] * labels + ["---:"] * (len(heading) - labels)
    for row in (heading, rule, *rows):
        print("| " + " | ".join(row) + " |")


def processor():
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return model[1] if model else platform.machine()


def print_conditions(results):
    peers = results.peers
    versions = ", ".join(f"{PEERS.get(key, 'Graze')} {version}" for key, version in peers["versions"].items())
    print(f"{processor()}, {results.context['num_cpus']} cores; {peers['backend']} backend; {versions}.")
    print(f"Unless stated: one thread, {peers['count']:,} bodies, seed {peers['seed']}, events off.")


def print_race(title, labels, rows, unit, found, mean=None):
    """`rows` pairs the cells under `labels` with a row of graze-compare's JSON."""
    peers = [peer for peer in PEERS if peer in rows[0][1]]
    heading = [*labels, "Graze"] + [cell for peer in peers for cell in (PEERS[peer], "ratio")] + [found]
    body = []
    for cells, row in rows:
        versus = [cell for peer in peers for cell in (unit(row[peer]["seconds"]), times(row[peer]["ratio"]))]
        counts = [f"{row[key]['found']:,}" for key in ("graze", *peers)]
        agreed = counts[0] if len(set(counts)) == 1 else " / ".join(counts)
        body.append([*cells, unit(row["graze"]["seconds"]), *versus, agreed])
    if mean and peers:
        means = [cell for peer in peers for cell in ("", f"**{times(mean[peer])}**")]
        body.append(["**geometric mean**", *[""] * len(labels), *means, ""])
    print_table(title, heading, body, len(labels))


def print_races(results):
    frames, queries = results.peers["frames"], results.peers["queries"]
    rows = [([row["scene"]], row) for row in frames["rows"]]
    print_race("A frame, in milliseconds", ["scene"], rows, ms, "contacts", frames["geometric_mean"])
    for peer in results.peers_in("frames"):
        setups = ", ".join(f"{row['scene']}: {row[peer]['setup']}" for row in frames["rows"])
        print(f"\n{PEERS[peer]}'s fastest setups were {setups}.")

    rows = [([f"{run['count']:,}"], run["frames"]["rows"][0]) for run in results.small_worlds]
    print_race("A frame of a small `mixed` world, in milliseconds", ["bodies"], rows, ms, "contacts")
    rows = [([row["scene"], row["query"]], row) for row in queries["rows"]]
    print_race("A query, in nanoseconds", ["scene", "query"], rows, ns, "found", queries["geometric_mean"])


def print_games(results):
    games, rays = results.peers["games"], results.peers["game_rays"]
    rows = [([row["game"]], row) for row in games["rows"]]
    print_race("A frame of a game, in milliseconds", ["game"], rows, ms, "check", games["geometric_mean"])
    for peer in results.peers_in("games"):
        setups = ", ".join(f"{row['game']}: {row[peer]['setup']}" for row in games["rows"])
        print(f"\n{PEERS[peer]}'s fastest setups were {setups}.")

    rows = [[parts[0], ms(run["seconds"]), f"{run['check']:,.0f}"] for parts, run in results.under("game/")]
    print_table("Games without a peer", ["game", "ms a frame", "check"], rows)
    rows = [([row["game"], row["query"]], row) for row in rays["rows"]]
    print_race("A ray in a game, in nanoseconds", ["game", "ray"], rows, ns, "hits", rays["geometric_mean"])


def print_cliffs(results):
    rows = []
    for parts, run in results.under("cliff/"):
        measured = [ms(run["seconds"]), ms(run["easy_us"] * 1e-6), times(run["ratio"]), f"{run['limit']:g} ×"]
        rows.append([f"`{parts[0]}`", run["label"], *measured, "yes" if run["ratio"] <= run["limit"] else "**no**"])
    heading = ["cliff", "hard over easy", "hard, ms", "easy, ms", "ratio", "limit", "within it"]
    print_table("Cliffs", heading, rows, labels=2)


def print_frames(results):
    rows = [[scene, *(ns(results.frame_a_body(scene, count)) for count in COUNTS)] for scene in results.scenes]
    print_table("A frame, in nanoseconds a body", ["scene", *(f"{count:,}" for count in COUNTS)], rows)
    rows = [[scene, *map(ms, results.stages(scene))] for scene in results.scenes]
    print_table("Stages, in milliseconds", ["scene", *STAGES.values()], rows)
    shapes = [(["as it is"], results.runs[f"frame/mixed/{USUAL_COUNT}"]), *results.under("shapes/")]
    rows = [[words(parts[0]), ms(run["seconds"]), f"{run['contacts']:,.0f}"] for parts, run in shapes]
    print_table("`mixed` with its shapes replaced", ["shapes", "ms a frame", "contacts"], rows)


# What each cost/NAME of the suite sets over what. One that is not here is listed by its name.
COSTS = {
    "threads": "speed of two threads over one",
    "rays_on_two_threads": "a batch of rays: speed of two threads over one",
    "casts_on_two_threads": "a batch of shape casts: speed of two threads over one",
    "queries_on_two_threads": "a batch of shape queries: speed of two threads over one",
    "walkers_on_two_threads": "`walkers` as a batch on two threads: time over that of single calls",
    "scaling": "time a body, over that with 10,000",
    "slowest_frame": "slowest of 1,000 frames, over their median",
    "slowest_while_waking": "the same while the share of moving bodies goes from none to all",
    "churn": "2% of the bodies replaced each frame, over the plain frame",
    "static_edit": "one static edit each frame, over the plain frame",
    "events": "with events, over without",
    "margin": "with margins of 0.05, over without, for each contact",
    "separate": "separating a pressed crowd in the open, over an update of it",
    "separate_in_cave": "the same in the cave of `dungeon`",
    "tiles_in_triangles": "`dungeon` with each kind of tile two triangles, over plain tiles",
    "tiles_in_boxes": "the same with two boxes",
    "copy": "a copy for rollback, over a frame",
    "save": "saving as bytes, over a frame",
    "load": "loading, over creating the bodies and updating",
}


def print_costs(results):
    runs = results.runs
    costs = [(parts, run) for parts, run in results.under("cost/") if parts[0] != "cell_size"]
    costs.sort(key=lambda cost: [*COSTS, cost[0][0]].index(cost[0][0]))
    rows = []
    for (name, *where), run in costs:
        subject = ", ".join(f"{int(part):,}" if part.isdigit() else f"`{part}`" for part in where)
        rows.append([COSTS.get(name, words(name)), subject, times(run.get("speedup") or run["ratio"])])
    for _, run in results.under("cost/save/"):
        rows.append(["saved size", "`mixed`", f"{run['bytes_a_body']:.0f} bytes a body"])
    for name, text in (("plain", "without"), ("events", "with")):
        run = runs[f"memory/{name}/mixed/100000"]
        memory = f"{run['bytes_a_body']:.0f} bytes a body (peak {run['peak_bytes_a_body']:.0f})"
        rows.append([f"memory, {text} events", "`mixed`, 100,000", memory])
    print_table("Costs", ["what", "on", "measured"], rows, labels=2)
    searches = results.under("cost/cell_size/")
    rows = [[parts[0], digits(run["best_cell_size"]), times(run["ratio"])] for parts, run in searches]
    print_table("The automatic cell size", ["scene", "best fixed size", "automatic over that"], rows)


def words(*parts):
    return ": ".join(parts).replace("_", " ")


def print_parts(results):
    rows = [[words(parts[0]), ns(1 / run["pairs"])] for parts, run in results.under("narrow/")]
    print_table("The narrow phase in a world", ["class", "ns a pair"], rows)
    rows = [[words(*parts[:2]), ns(1 / run["pairs"])] for parts, run in results.under("pair/")]
    print_table("One pair, without a world", ["call", "ns"], rows)
    rows = [[words(parts[0]), ns(1 / run["queries"])] for parts, run in results.under("query/")]
    print_table("Queries on `mixed`", ["query", "ns"], rows)
    rows = [
        [parts[0], f"{int(parts[1]):,}", ms(run["seconds"]), f"{run['pieces']:,.0f}", times(run["ratio"])]
        for parts, run in results.under("outline/")
    ]
    print_table("Cutting an outline", ["outline", "points", "ms", "pieces", "over a tenth of the points"], rows)
    rows = [
        [parts[0], f"{int(parts[1]):,}", ms(run["seconds"]), ns(1 / run["pixels"]), f"{run['pieces']:,.0f}"]
        for parts, run in results.under("mask/")
    ]
    print_table("A collider from a square mask", ["mask", "side", "ms", "ns a pixel", "pieces"], rows)
    rows = [[parts[0], ms(run["seconds"])] for parts, run in results.under("characters/")]
    print_table("1,000 characters on a tile level with slopes", ["shape", "ms a frame"], rows)


# ---- Plots. ----


def save(figure, path):
    figure.savefig(path, bbox_inches="tight", metadata={"Date": None})
    plt.close(figure)
    print(f"Drew {path}", file=sys.stderr)


def plot_peers(results, path):
    peers, frames = results.peers_in("frames"), results.peers["frames"]
    if not peers:
        return
    figure, panels = plt.subplots(1, len(peers), figsize=(4 * len(peers), 3), sharey=True, squeeze=False)
    for axes, peer in zip(panels[0], peers):
        ratios = [row[peer]["ratio"] for row in frames["rows"]] + [frames["geometric_mean"][peer]]
        colors = [COLORS[0]] * len(frames["rows"]) + [COLORS[1]]
        bars = axes.barh([*results.scenes, "geometric mean"], ratios, color=colors, height=0.7)
        axes.bar_label(bars, [times(ratio) for ratio in ratios], padding=3)
        axes.axvline(1, color="white", linewidth=0.8)
        axes.margins(x=0.2)
        axes.set_xlabel(f"times as fast as {PEERS[peer]} at its best")
    panels[0][0].invert_yaxis()
    figure.suptitle(f"A frame of {results.peers['count']:,} bodies, on one thread")
    save(figure, path)


def plot_games(results, path):
    if "box2d" not in results.peers_in("games"):
        return
    games, rays = results.peers["games"]["rows"], results.peers["game_rays"]["rows"]
    labels = [row["game"] for row in games] + [f"{row['game']}: {row['query']}" for row in rays]
    ratios = [row["box2d"]["ratio"] for row in games + rays]
    figure, axes = plt.subplots(figsize=(6, 4.4))
    bars = axes.barh(labels, ratios, color=[COLORS[0]] * len(games) + [COLORS[2]] * len(rays), height=0.7)
    axes.bar_label(bars, [times(ratio) for ratio in ratios], padding=3)
    axes.axvline(1, color=COLORS[7], linewidth=0.8, zorder=0)
    axes.margins(x=0.15)
    axes.invert_yaxis()
    axes.set_xlabel("times as fast as Box2D at its best")
    axes.set_title(f"Games of size {results.peers['count']:,}, on one thread")
    save(figure, path)


def plot_scaling(results, path):
    figure, axes = plt.subplots(figsize=(7, 3.4))
    for scene, color, marker in zip(results.scenes, COLORS, "osD^v<>p"):
        costs = [1e9 * results.frame_a_body(scene, count) for count in COUNTS]
        axes.semilogx(COUNTS, costs, color=color, marker=marker, markersize=4, label=scene)
    axes.set_xticks(COUNTS, [f"{count:,}" for count in COUNTS])
    axes.minorticks_off()
    axes.set(xlabel="bodies", ylabel="nanoseconds a body", ylim=0, title="The cost of a frame as the world grows")
    axes.grid(axis="y", color="#e4e6ea")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    save(figure, path)


def plot_stages(results, path):
    figure, axes = plt.subplots(figsize=(7, 3))
    ends = [0] * len(results.scenes)
    columns = zip(*(results.stages(scene) for scene in results.scenes))
    for label, column, color in zip(STAGES.values(), columns, COLORS):
        widths = [1e3 * seconds for seconds in column]
        axes.barh(results.scenes, widths, left=ends, color=color, height=0.7, label=label)
        ends = [end + width for end, width in zip(ends, widths)]
    axes.invert_yaxis()
    axes.set(xlabel="milliseconds", title=f"Where a frame of {USUAL_COUNT:,} bodies goes")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    save(figure, path)


def main(arguments):
    if len(arguments) != 2:
        sys.exit(__doc__)
    folder, images = map(Path, arguments)
    try:
        results = Results(folder)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot read the results in {folder}: {error}. Run bench/figures first.")

    for section in (print_conditions, print_races, print_games, print_frames, print_costs, print_cliffs, print_parts):
        section(results)

    # Text stays text and ids stay fixed, so the files are small and differ only where the figures do.
    plt.switch_backend("svg")
    plt.rc("svg", fonttype="none", hashsalt="graze")
    plt.rc("font", size=9)
    plt.rc("axes.spines", top=False, right=False)
    plt.rc("legend", frameon=False)
    images.mkdir(parents=True, exist_ok=True)
    plot_peers(results, images / "peers.svg")
    plot_games(results, images / "games.svg")
    plot_scaling(results, images / "scaling.svg")
    plot_stages(results, images / "stages.svg")


if __name__ == "__main__":
    main(sys.argv[1:])
