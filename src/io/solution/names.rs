//! Each cell as JSON, ready to copy.

use crate::model::Grid;

/// Room for `[row,col],` on a board within the limit of cells. A copy of fixed size needs no call.
const SLOT: usize = 16;

#[derive(Clone, Debug)]
pub struct JsonNames {
    /// Each name with a comma after it, and a slot's worth of spaces after the last.
    text: String,
    starts: Vec<u32>,
}

impl JsonNames {
    pub fn new(grid: &Grid) -> Self {
        let (mut text, mut starts) = (String::new(), vec![0]);
        for cell in 0..grid.sites.len() {
            text += &match (grid.network(), grid.row_col(cell)) {
                (Some(network), _) => {
                    format!("{},", serde_json::Value::from(&*network.names[cell]))
                }
                _ if grid.axes().is_stacked() => {
                    crate::base::json(&grid.axes().coordinates(cell)) + ","
                }
                (None, (row, col)) => format!("[{row},{col}],"),
            };
            starts.push(text.len() as u32);
        }
        Self { text: text + &" ".repeat(SLOT), starts }
    }

    pub fn of(&self, cell: usize) -> &str {
        &self.text[self.starts[cell] as usize..self.starts[cell + 1] as usize - 1]
    }

    pub fn write_array(&self, json: &mut String, cells: &[usize]) {
        json.push('[');
        for &cell in cells {
            let (start, end) = (self.starts[cell] as usize, self.starts[cell + 1] as usize);
            match self.text.get(start..start + SLOT).filter(|_| end - start <= SLOT) {
                Some(slot) => {
                    json.push_str(slot);
                    json.truncate(json.len() - (start + SLOT - end));
                }
                None => json.push_str(&self.text[start..end]),
            }
        }
        json.truncate(json.len() - usize::from(!cells.is_empty()));
        json.push(']');
    }
}
