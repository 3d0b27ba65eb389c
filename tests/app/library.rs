//! The public functions and types, which programs rely on.

use cellarium::{Board, prison_after};

#[test]
fn a_board_is_loaded_stepped_saved_and_opened_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glider.rle");
    let mut board = Board::from_rle(crate::GLIDER).unwrap();
    assert_eq!(board.take_notices(), [""; 0]);
    board.step(8).unwrap();
    board.save(&path).unwrap();

    let mut again = Board::open(&path).unwrap();
    assert!(again.generation() == 8 && again.population().unwrap() == 5);
    assert_eq!(again.live_cells().unwrap(), [(3, 2), (4, 3), (2, 4), (3, 4), (4, 4)]);
}

#[test]
fn a_save_that_would_open_as_another_board_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.lif");
    let mut board = Board::from_rle("xp2_7/b36s23").unwrap();
    assert!(
        board.save(&path).unwrap_err().to_string().contains("cannot hold the rule B36/S23") && !path.exists()
    );
    board.save_lossy(&path).unwrap();
    assert!(path.exists() && board.take_notices()[0].contains("lacks the rule B36/S23"));
}

#[test]
fn errors_say_where_and_can_cross_threads() {
    let error: Box<dyn std::error::Error + Send + Sync> =
        Board::from_rle("x = 1, y = 1\n?").unwrap_err().into();
    assert!(error.to_string().contains("line 2, column 1"));
    assert!(prison_after("0x1", 1).unwrap_err().to_string().contains("character 2"));
}
