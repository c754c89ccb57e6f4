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
    assert_eq!(order(""), [6, 4, 3, 5, 1, 2]);
    assert_eq!(order("--reverse"), [1, 3, 5, 4, 6, 2]);
    assert_eq!(order("--by dead_ends"), [3, 5, 1, 4, 6, 2]);
    assert_eq!(order("--by shortest --top 4"), [1, 3, 5, 6]);
    assert_eq!(order("--min-shortest 4"), [6, 3, 5, 1, 2]);
    let table = Scratch::new().feed("rank", DRAFTS).ok();
    assert!(
        table.lines().nth(1).unwrap().ends_with("defeats both hands")
            && table.ends_with("UNSOLVABLE\n")
    );
}

#[test]
fn csv_has_the_fields_of_solve_and_the_measures() {
    assert_eq!(
        Scratch::new().feed("rank --to csv", "+fork\n\n#####\n#.#.#\nS...E\n#.#.#\n#####").ok(),
        "file,maze,name,format,width,height,unit,start,exits,left,right,shortest,hand,wasted,dead_ends,junctions,loops,decisions,solvable,seeker,lost\n\
         -,1,'+fork,grid,5,5,squares,\"2,0\",\"2,4\",9,9,5,9,4,4,2,0,2,true,5,0\n"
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
        ("drafts/deep/b.txt", "+ +\n| |\n+ +"),
    ] {
        scratch.write(name, text);
    }
    let outcome = scratch.run("rank drafts --to json");
    assert!(outcome.err.contains("do not compare") && !outcome.err.contains("hidden"));
    assert_eq!(outcome.refused("notes").lines().count(), 2);
}
