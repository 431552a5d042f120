const pairsIn = (list: string): Map<string, string> =>
  new Map(list.split(/\s+/).map((pair) => [pair.replace(/(?<=.)[^a-zA-Z]+$/, ""), pair.replace(/^[a-zA-Z]+/, "")]));

/** TeX's commands that stand for one sign. */
export const SIGNS: ReadonlyMap<string, string> = pairsIn(
  `alphaα betaβ gammaγ deltaδ epsilonϵ varepsilonε zetaζ etaη thetaθ varthetaϑ iotaι kappaκ lambdaλ muμ nuν xiξ piπ rhoρ
  sigmaσ tauτ upsilonυ phiϕ varphiφ chiχ psiψ omegaω GammaΓ DeltaΔ ThetaΘ LambdaΛ XiΞ PiΠ SigmaΣ PhiΦ PsiΨ OmegaΩ
  infty∞ partial∂ nabla∇ hbarℏ ellℓ emptyset∅ varnothing∅ forall∀ exists∃ neg¬ lnot¬ angle∠ triangle△ prime′ degree°
  ldots… dots… cdots⋯ langle⟨ rangle⟩ lfloor⌊ rfloor⌋ lceil⌈ rceil⌉ vert| lvert| rvert| Vert‖ lbrace{ rbrace} circ∘
  sum∑ prod∏ int∫ oint∮ ast* top⊤ bot⊥ dagger† alephℵ`,
);

/** The same, for signs that have a space on each side. */
export const OPERATORS: ReadonlyMap<string, string> = pairsIn(
  `times× cdot· div÷ pm± mp∓ le≤ leq≤ leqslant≤ ge≥ geq≥ geqslant≥ lt< gt> ne≠ neq≠ approx≈ equiv≡ sim∼ simeq≃ cong≅ propto∝
  ll≪ gg≫ to→ rightarrow→ longrightarrow→ leftarrow← gets← leftrightarrow↔ Rightarrow⇒ implies⇒ Leftarrow⇐ Leftrightarrow⇔
  iff⇔ mapsto↦ rightleftharpoons⇌ in∈ notin∉ subset⊂ subseteq⊆ supset⊃ supseteq⊇ cup∪ cap∩ setminus∖ land∧ wedge∧ lor∨
  vee∨ oplus⊕ otimes⊗ perp⊥ parallel∥ mid| therefore∴`,
);

export const FUNCTIONS: RegExp =
  /^((arc)?(sin|cos|tan)h?|sec|csc|cot|ln|lg|log|exp|lim|max|min|det|dim|ker|gcd|deg|arg|sup|inf)$/;

export const NUMBER_SETS: Readonly<Record<string, string>> = { N: "ℕ", Z: "ℤ", Q: "ℚ", R: "ℝ", C: "ℂ", P: "ℙ" };

export const FRACTIONS: Readonly<Record<string, string>> = {
  "1/2": "½",
  "1/3": "⅓",
  "2/3": "⅔",
  "1/4": "¼",
  "3/4": "¾",
};

const SCRIPTS = {
  "^": ["0123456789+−=()abcdekmnptxyiT°′*†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᵏᵐⁿᵖᵗˣʸⁱᵀ°′*†"],
  _: ["0123456789+−=()aeijkmnoprtx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₒₚᵣₜₓ"],
} as const;

/** Undefined where Unicode lacks one of the small signs. */
export function writeScript(place: "^" | "_", text: string): string | undefined {
  const [plain, small] = SCRIPTS[place];
  const signs = [...text.replaceAll(" ", "").replaceAll("-", "−").replace("∘", "°")].map(
    (sign) => small[plain.indexOf(sign)],
  );
  return signs.every(Boolean) ? signs.join("") : undefined;
}
