use crate::scratch::Scratch;

/// A corridor, an unsolvable maze, a comb, a near island, the comb again, and a far island.
const DRAFTS: &str = "5 3 ##### S...E #####
    5 3 ##### S.#.E #####
    5 5 ##### #.#.# S...E #.#.# #####
    5 5 ##S## #...# #.E.# #...# #####
    5 5 ##### #.#.# S...E #.#.# #####
    5 5 #S### #...# #.E.# #...# #####\n";

fn order(options: &str) -> Vec<u64> {
    let listed = Scratch::new().feed(&format!("rank --to json {options}"), DRAFTS).json();
    listed.iter().map(|row| row["maze"].as_u64().unwrap()).collect()
}

#[test]
fn mazes_that_defeat_both_hands_come_first_and_unsolvable_ones_last() {
    assert_eq!(order("--by wasted"), [6, 4, 3, 5, 1, 2]);
    assert_eq!(order("--by wasted --reverse"), [1, 3, 5, 4, 6, 2]);
    assert_eq!(order("--by dead_ends"), [3, 5, 1, 4, 6, 2]);
    assert_eq!(order("--by shortest --top 4"), [1, 3, 5, 6]);
    assert_eq!(order("--by wasted --min-shortest 4"), [6, 3, 5, 1, 2]);
    let table = Scratch::new().feed("rank --by wasted", DRAFTS).ok();
    assert!(
        table.lines().nth(1).unwrap().ends_with("defeats both hands")
            && table.ends_with("UNSOLVABLE\n")
    );
}

#[test]
fn csv_has_the_fields_of_solve_and_the_measures() {
    assert_eq!(
        Scratch::new().feed("rank --to csv", "+fork\n\n#####\n#.#.#\nS...E\n#.#.#\n#####").ok(),
        "file,maze,name,format,width,height,unit,start,exits,left,right,shortest,hand,wasted,dead_ends,junctions,loops,decisions,seeker,lost,solvable\n\
         -,1,'+fork,grid,5,5,squares,\"2,0\",\"2,4\",9,9,5,9,4,4,2,0,2,5,0,true\n"
    );
}

#[test]
fn top_lists_what_the_whole_ranking_begins_with_and_save_keeps_that_order() {
    let scratch = Scratch::new();
    scratch.run("generate --size 9x9 --count 5000 --seed 1 -o all.in").ok();
    let (all, top) = (
        scratch.run("rank all.in --to json").json(),
        scratch.run("rank all.in --to json --top 40 --save best.in").json(),
    );
    assert_eq!(top, all[..40]);
    let line =
        |row: &serde_json::Value| format!("{} {} {}\n", row["left"], row["right"], row["shortest"]);
    assert_eq!(scratch.run("best.in").ok(), top.iter().map(line).collect::<String>());
}

#[test]
fn a_folder_is_ranked_despite_an_unreadable_file() {
    let scratch = Scratch::new();
    for (name, text) in [
        ("drafts/a.txt", "S.E"),
        ("drafts/notes", "hello"),
        ("drafts/.hidden", "?"),
        ("drafts/deep/b.txt", "S..E"),
    ] {
        scratch.write(name, text);
    }
    let outcome = scratch.run("rank drafts --to json");
    assert!(!outcome.err.contains("hidden"));
    assert_eq!(outcome.refused("notes").lines().count(), 2);
}

#[test]
fn the_default_order_is_by_lost() {
    let scratch = Scratch::new();
    scratch.run("generate --cells 9x9 --count 100 --seed 1 -o all.txt").ok();
    let rows = scratch.run("rank all.txt --to json").json();
    assert!(rows.is_sorted_by(|a, b| a["lost"].as_u64() >= b["lost"].as_u64()));
    assert_ne!(rows, scratch.run("rank all.txt --to json --by wasted").json());
}

#[cfg(target_os = "linux")]
#[test]
fn squares_and_cells_are_refused_together_with_a_command_that_ranks_them() {
    let scratch = Scratch::new();
    scratch.write("my blocks.txt", "#####\nS...E\n#####");
    scratch.write("-thin.txt", "+ +\n| |\n+ +\n| |\n+ +\n| |\n+ +");
    // The maze in cells is too short to be listed, until it is counted in squares.
    let outcome = scratch.shell(
        "candycorn rank --min-shortest 4 'my blocks.txt' --keep-going --by=shortest --to json -- -thin.txt",
    );
    let command = outcome.err.split_once("run: ").unwrap().1.to_owned();
    assert_eq!(outcome.refused("counted in cells against one counted in squares"), "");
    let rows = scratch.shell(&command).json();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row["shortest"].as_u64())), [Some(7), Some(5)]);
}

#[test]
fn a_traced_picture_is_ranked_only_with_its_like() {
    let scratch = Scratch::new();
    scratch.write("round.jpg", include_bytes!("../../samples/round.jpg"));
    let outcome = scratch.run("rank sample.in round.jpg");
    assert!(!outcome.err.contains("candycorn convert"), "{outcome:?}");
    assert_eq!(outcome.refused("by themselves"), "");
}
