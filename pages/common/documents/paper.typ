// The look of a printed document. paper.tex has the same for LaTeX.
#set page(paper: "a4", margin: (x: 22mm, top: 20mm, bottom: 24mm))
#set text(font: (
  (name: "Libertinus Serif", covers: regex("·")),
  "New Computer Modern", "New Computer Modern Math", "Libertinus Serif", "DejaVu Sans",
), size: 10.5pt, hyphenate: false)
#set par(leading: 0.55em, spacing: 0.95em)
#set table(stroke: none, inset: (x: 0.6em, y: 0.32em))
#show table: set text(size: 10pt)
#set heading(bookmarked: false)
#show heading.where(level: 1): set heading(bookmarked: true)
#show heading.where(level: 1): set text(size: 16pt)
#show heading.where(level: 1): set block(below: 1em)
#show heading.where(level: 2): set text(size: 12.5pt)
#show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 3): set text(size: 10.5pt)
#show heading.where(level: 3): set block(above: 1.3em, below: 0.7em)

#let faint = luma(25%)
#let aside(words) = block(above: 0.9em, text(size: 9pt, fill: faint, words))
#let lead(words) = block(sticky: true, above: 1.3em, words)
#let formulas(..cells) = block(breakable: cells.pos().len() > 20, below: 1.1em, inset: (left: 1.2em), grid(
  columns: (38%, 1fr), column-gutter: 0.8em, row-gutter: 1em,
  ..cells.pos().enumerate().map(((at, cell)) => if calc.even(at) { text(size: 9.5pt, fill: faint, cell) } else { par(leading: 1em, cell) }),
))
#let in-a-row(..formulas) = pad(left: 1.2em, par(leading: 1em, formulas.pos().map(box).join(h(2.5em, weak: true))))
#let ruled(long, columns, align, head, ..cells) = block(breakable: long, inset: (left: 0.6em), table(
  columns: columns, align: align,
  table.hline(stroke: 0.7pt), table.header(..head.map(table.cell.with(inset: (y: 0.45em, x: 0.6em)))), table.hline(stroke: 0.4pt),
  ..cells, table.hline(stroke: 0.7pt),
))
#let picture(file, width, caption) = box(width: width, align(center, {
  image(file, width: 100%, fit: "contain")
  if caption != "" { block(above: 0.3em, caption) }
}))
#let to-write-on = box(width: 1fr, line(length: 100%, stroke: 0.3pt + faint))
#let blank(label) = block(above: 1.7em, breakable: false)[#label: #to-write-on]
#let tick(option) = box[#box(square(size: 0.8em, stroke: 0.5pt), baseline: 0.05em) #option]
#let options(label, ..options) = block(above: 1.2em, par(leading: 0.9em)[#label: #h(0.6em) #options.pos().map(tick).join(h(1.6em, weak: true))])
#let outline-of(..lines) = block(par(lines.pos().map(((depth, words)) => box(pad(left: (1 + depth) * 1.2em, words))).join(linebreak())))
#let together(body) = block(breakable: false, width: 100%, above: 1.7em, body)
#let booklet(footer, two-sided, body) = {
  set page(footer: text(size: 9pt, fill: faint)[#footer #h(1fr) #context counter(page).display()])
  counter(page).update(1)
  body
  pagebreak(weak: true, to: if two-sided { "odd" })
}
