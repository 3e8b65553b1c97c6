//! Tests of what the pictures contain. The tests in `tests/page` check how they look in a browser.

use slidegraph::export::{BarChart, BarPanel, Cap, Direction, Export, Format, Nodes, Theme};
use slidegraph::game::{Game, Start};
use slidegraph::generate::Family;
use slidegraph::{Board, Dedup, Depth, Replay, Search, View};

use crate::naive::generated;
use crate::space::written;

/// Returns the number of elements in `svg` whose list of classes starts with `class`.
fn count(svg: &str, class: &str) -> usize {
    let xml = roxmltree::Document::parse(svg).unwrap();
    xml.descendants()
        .filter_map(|node| node.attribute("class"))
        .filter(|classes| classes.starts_with(class))
        .count()
}

fn size(export: Export, subject: &impl slidegraph::export::Subject) -> (u32, u32) {
    export.write(subject, std::io::sink()).unwrap().size.unwrap()
}

#[test]
fn thousands_of_dots_fit_a_page_with_the_path_marked() {
    for dedup in [Dedup::None, Dedup::Depth] {
        let space = Search::new().moves(6).dedup(dedup).explore(&generated(Family::Dense, 20, 1));
        let (all, export) = (space.view(View::Full), Export::new(Format::Svg).nodes(Nodes::Dots));
        let (svg, (width, height)) = (written(export.clone(), &all), size(export, &all));
        assert_eq!(
            (count(&svg, "node"), count(&svg, "edge optimal")),
            (all.node_count(), space.summary().path.len())
        );
        assert!(all.node_count() > 3000 && width < 1600 && height < width);
    }
}

#[test]
fn graphviz_gets_no_labels_among_the_dots_of_the_real_game() {
    let graph = Game::new().graph(&Start::New { rows: 2, cols: 2 }, View::Full).unwrap();
    let dot = written(Export::new(Format::Dot).nodes(Nodes::Dots), &graph);
    let mut edges = dot.lines().filter(|line| line.contains(" -> "));
    assert!(edges.clone().any(|line| line.contains("optimal")));
    assert!(edges.all(|line| !line.contains("label=")));
    assert!(dot.contains("style=solid") && dot.contains("a tile appears"));
}

#[test]
fn each_option_of_style_shows_in_every_format() {
    let space = Search::new().explore(&generated(Family::Low, 4, 1));
    for format in [Format::Svg, Format::Dot, Format::Mermaid] {
        let plain = Export::new(format);
        let styles = [
            plain.clone().theme(Theme::Dark),
            plain.clone().theme(Theme::Transparent),
            plain.clone().direction(Direction::Down),
            plain.clone().caption(false),
            plain.clone().nodes(Nodes::Dots),
            plain,
        ];
        let pictures: std::collections::HashSet<_> =
            styles.map(|export| written(export, &space.view(View::Auto))).into();
        assert_eq!(pictures.len(), 6, "{format}");
    }
    let path = space.view(View::Path);
    let (right, down) = (
        size(Export::new(Format::Svg).caption(false), &path),
        size(Export::new(Format::Svg).caption(false).direction(Direction::Down), &path),
    );
    assert!(right.0 > right.1 && down.0 < down.1);
}

#[test]
fn a_large_board_has_a_key_of_distinct_colours_and_its_marked_tiles_written_out() {
    let space = Search::new().explore(&generated(Family::Dense, 20, 1));
    let svg = written(Export::new(Format::Svg).caption(false), &space.view(View::Path));
    let xml = roxmltree::Document::parse(&svg).unwrap();
    let swatches = xml
        .descendants()
        .filter(|node| node.attribute("height") == Some("16"))
        .map(|node| node.attribute("fill"));
    assert_eq!(
        swatches.collect::<std::collections::HashSet<_>>().len() as u32,
        space.summary().max_tile.value().ilog2()
    );
    assert!(svg.contains(&format!(">2×{}<", space.summary().max_tile.value() / 2)));
}

#[test]
fn a_path_and_a_growth_chart_need_no_graph() {
    let (board, search) = (generated(Family::Dense, 20, 1), Search::new());
    let solution = search.solve(&board);
    assert_eq!(
        count(&written(Export::new(Format::Svg), &solution), "node optimal"),
        solution.replay.boards().len()
    );
    let moving = written(Export::new(Format::Svg).animate(true), &solution.replay);
    assert!(
        count(&moving, "tile") > 400
            && moving.matches("<animateTransform").count() > 100
            && !moving.contains("<script")
    );
    assert_eq!(
        count(&written(Export::new(Format::Svg), &search.detailed_stats(&board)), "series"),
        3
    );
    let refused = Export::new(Format::Json).write(&solution, std::io::sink()).unwrap_err();
    assert_eq!(refused.kind(), std::io::ErrorKind::Unsupported);
}

#[cfg(feature = "png")]
#[test]
fn a_png_shows_its_text_with_the_font_that_is_built_in() {
    let space = Search::new().explore(&generated(Family::Low, 2, 1));
    let mut png = Vec::new();
    Export::new(Format::Png).write(&space.view(View::Path), &mut png).unwrap();
    let picture = resvg::tiny_skia::Pixmap::decode_png(&png).unwrap();
    let title = &picture.pixels()[..80 * picture.width() as usize];
    assert!(title.iter().filter(|pixel| pixel.red() < 100).count() > 2000);
}

#[test]
fn mermaid_gets_no_more_than_its_renderers_draw() {
    let space = Search::new().moves(7).explore(&generated(Family::Dense, 5, 1));
    let text = written(Export::new(Format::Mermaid).view(View::Full).nodes(Nodes::Dots), &space);
    let edges = text
        .lines()
        .filter(|line| line.contains("-->") || line.contains("==>") || line.contains(".->"))
        .count();
    assert!(
        space.summary().total_states > 600 && (200..=500).contains(&edges) && text.len() <= 50_000,
        "{edges}"
    );
}

#[test]
fn bars_are_as_long_as_their_counts_and_their_labels_stay_text() {
    let bars =
        || [("<a> & b", 100), ("c", 50), ("d", 0)].map(|(text, count)| (text.to_owned(), count));
    let chart = BarChart::new("</title>", "")
        .panel(BarPanel::new("columns", "x < y", bars()))
        .panel(BarPanel::new("rows", "", bars()).horizontal())
        .panel(
            BarPanel::new("extremes", "", [1, u64::MAX].map(|n| (n.to_string(), n))).logarithmic(),
        )
        .panel(BarPanel::new("largest", "", [(String::new(), u64::MAX)]))
        .panel(BarPanel::new("no bars", "", []));
    let svg = written(Export::new(Format::Svg), &chart);
    let xml = roxmltree::Document::parse(&svg).unwrap();
    let bars: Vec<_> =
        xml.descendants().filter(|node| node.attribute("class") == Some("bar")).collect();
    let size = |bar: usize, side: &str| bars[bar].attribute(side).unwrap().parse::<f64>().unwrap();
    for (first, side) in [(0, "height"), (3, "width")] {
        assert!((size(first, side) / size(first + 1, side) - 2.0).abs() < 0.01);
        assert_eq!(size(first + 2, side), 0.0);
    }
    assert!(size(6, "height") > 2.0 && size(7, "height") <= 170.0);
    assert!(xml.descendants().any(|node| node.text() == Some("<a> & b")));
    assert!(!svg.contains("NaN"));
}

#[test]
fn a_path_that_is_too_long_for_mermaid_is_cut_short_or_refused() {
    let game =
        Game::new().moves(Depth::All).graph(&Start::New { rows: 2, cols: 4 }, View::Path).unwrap();
    for nodes in [Nodes::Boards, Nodes::Dots] {
        let export = Export::new(Format::Mermaid).nodes(nodes);
        let mut text = Vec::new();
        assert_eq!(export.write(&game, &mut text).unwrap().cap, Some(Cap::Format));
        let text = String::from_utf8(text).unwrap();
        assert!(
            (200..=500).contains(&text.matches("|\"").count()) && text.chars().count() <= 50_000
        );
    }
    // A replay cannot be trimmed. One replay here has too many edges, and the other too much text.
    for (start, moves) in
        [(Board::new([[2, 0]]).unwrap(), 502), (generated(Family::Dense, 20, 1), 60)]
    {
        let replay = Replay::new(start, "RL".repeat(moves / 2).parse().unwrap());
        let refused = Export::new(Format::Mermaid).to_bytes(&replay).unwrap_err();
        assert_eq!(refused.kind(), std::io::ErrorKind::Unsupported);
    }
}
