"""One small screen, written in each format. It has two runs of A, one of B, and one control."""

SHEET = "run,bait,control\nA_1,A,no\nA_2,A,no\nB_1,B,no\nbeads,,yes\n"
EXPECTED = [("A", {"A", "B", "Q99999"}), ("A", {"A", "HSP"}), ("B", {"A", "B"})]


def _tabs(text):
    return text.lstrip().replace(",", "\t")


def _per_run(pattern):
    return ",".join(pattern.format(run) for run in ("A_1", "A_2", "B_1", "beads"))


def mitab(first, second, method, roles=("0496", "0498"), types=("0326", "0326"), taxa=(9606, 9606)):
    cells = ["-"] * 42
    cells[:2] = "uniprotkb:P00001", "uniprotkb:Q99999"
    cells[4:7] = *(f"uniprotkb:{gene}(gene name)" if gene else "-" for gene in (first, second)), method
    cells[8:11] = "imex:IM-1|pubmed:1", *(f"taxid:{taxon}" for taxon in taxa)
    cells[18:22] = [f'psi-mi:"MI:{term}"' for term in (*roles, *types)]
    return "\t".join(cells) + "\n"


NEED_SHEET = {
    "maxquant": _tabs(f"""
Protein IDs,Majority protein IDs,Gene names,{_per_run("LFQ intensity {}")},{_per_run("MS/MS count {}")},Reverse
P1;P2,P1;P2,A;A2,1,1,1,1,9,8,2,0,
P3,P3,B,1,1,1,1,3,0,7,0,
Q99999,Q99999,,1,1,1,1,1,,0,0,
P4,P4,HSP,1,1,1,1,0,5,0,6,
CON__P5,CON__P5,KRT1,1,1,1,1,4,4,4,4,
P6,P6,DECOY,1,1,1,1,4,4,4,4,+
"""),
    "fragpipe": _tabs(f"""
Protein,Protein ID,Gene,Combined Spectral Count,{_per_run("{} Spectral Count")},{_per_run("{} Total Spectral Count")}
sp|P1|A,P1,A,19,9,8,2,0,1,1,1,1
sp|P3|B,P3,B,10,3,0,7,0,1,1,1,1
sp|Q99999|X,Q99999,,1,1,0,0,0,1,1,1,1
sp|P4|H,P4,HSP,11,0,5,0,6,1,1,1,1
contam_sp|P5|K,P5,KRT1,16,4,4,4,4,1,1,1,1
"""),
    "diann": _tabs(f"""
Protein.Group,Protein.Names,Genes,First.Protein.Description,{_per_run("/data/{}.mzML")}
P1,A_HUMAN,A,First,9e5,8e5,2e4,
P3,B_HUMAN,B,Second,3.5,,7,
Q99999,,,Third,1,,,
P4,H_HUMAN,HSP,Fourth,,5,,6
"""),
}
SELF_CONTAINED = {
    "crapome": _tabs("""
PROTID,GENEID,PROTLEN,A_1,A_2,B_1,beads
PROTID,GENEID,PROTLEN,A,A,B,C
P1,A,100,9,8,2,0
P3,B,100,3,0,7,0
Q99999,null,100,1,0,0,0
P4,HSP,100,0,5,0,6
"""),
    "saint-list": _tabs("""
Bait,Prey,PreyGene,Spec,ctrlCounts,SaintScore,BFDR
A,P3,B,3|0,0,0.9,0.01
A,Q99999,Q99999,1|0,0,0.5,0.2
A,P4,HSP,0|5,6,0,0.7
B,P1,A,2,0,1,0
"""),
    "long": _tabs("""
run,bait,prey,count,control
A_1,A,B,3,no
A_1,A,Q99999,1,no
A_2,A,HSP,5,no
B_1,B,A,2,no
beads,GFP,HSP,6,yes
"""),
}
MATRIX = ",A_1,A_2,B_1,beads\nA,9,8,2,0\nB,3,0,7,\nQ99999,1,0,0,0\nHSP,0,5,0,6\n"
SAINT = {
    "inter.dat": _tabs("A_1,P1,P3,3\nA_1,P1,Q99999,1\nA_2,P1,P4,5\nB_1,P3,P1,2\n1,1,P4,6\n"),
    "bait.dat": _tabs("A_1,P1,T\nA_2,P1,T\nB_1,P3,T\n1,1,C\n"),
    "prey.dat": _tabs("P1,100,A\nP3,100,B\nP4,100,HSP\nQ99999,100,Q99999\n"),
}
# These have no runs. In each, A pulls down B and Q99999.
DATABASES = {
    "mitab": mitab("B", "A", 'psi-mi:"MI:0676"(tandem affinity purification)', ("0498", "0496"))
    + mitab("A", "", 'psi-mi:"MI:0007"(anti tag coimmunoprecipitation)', ("0496", "0498"))
    + mitab("A", "C", 'psi-mi:"MI:0018"(two hybrid)', ("0496", "0498")),
    "biogrid": _tabs("""
#ID,Systematic Name Interactor B,Official Symbol Interactor A,Official Symbol Interactor B,Experimental System,Publication Source
1,-,A,B,Affinity Capture-MS,PUBMED:1
2,Q99999,A,-,Affinity Capture-MS,PUBMED:1
3,-,A,C,Two-hybrid,PUBMED:1
"""),
}
# Each holds the complexes A, B, C and D, E, or their accessions.
REFERENCES = {
    "cyc2008": _tabs(
        "ORF,Name,Complex,PubMed\nA,a1,First,1\nB,b1,First\nC,c1,First\nD,d1,Second\nE,e1,Second,2\n"
    ),
    "corum": _tabs("""
ComplexName,Organism,subunits(UniProt IDs),subunits(Gene name)
First,Human,P1;P2;C,A;B;None
Second,Human,P4;P5,D;E
Third,Mouse,P6;P7,F;G
"""),
    "gmt": _tabs("ID:1,First,A,B,C\nID:2,Second,D,E\nID:0,The root,A,B,C,D,E\n"),
}
PORTAL = (
    "#Complex ac\tRecommended name\tIdentifiers (and stoichiometry) of molecules in complex\n"
    "CPX-1\tFirst\tP11111(0)|CHEBI:29105(2)|[P22222,P33333](1)|URS000012AB34_9606(1)|P44444-PRO_0000001(1)\n"
)
